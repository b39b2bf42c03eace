# shellcheck shell=bash
# Runs checks one after another, and counts them. Sourced by scripts/test and scripts/release-check.

passed=0
failed=0
failures=()
skips=()

fail() {
  failed=$((failed + ${2:-1}))
  failures+=("$1")
}

# check NAME COMMAND...: counts as one test.
check() {
  echo "== $1"
  if "${@:2}"; then passed=$((passed + 1)); else fail "$1"; fi
}

# available WHAT COMMAND...: whether the command succeeds. If not, WHAT is skipped, or in CI fails.
available() {
  "${@:2}" >/dev/null && return
  if [ -n "${CI:-}" ]; then fail "missing: $1"; else skips+=("$1"); fi
  return 1
}

# rust_tests NAME COMMAND...: counts each test that cargo reports.
rust_tests() {
  echo "== $1"
  local log status ok bad skip
  log=$(mktemp)
  "${@:2}" 2>&1 | tee "$log"
  status=${PIPESTATUS[0]}
  read -r ok bad < <(awk '/^test result:/ { ok += $4; bad += $6 } END { print ok + 0, bad + 0 }' "$log")
  while read -r skip; do
    skips+=("$skip")
    ok=$((ok - 1))
  done < <(sed -n 's/.*skipped: //p' "$log")
  rm "$log"
  passed=$((passed + ok))
  # A build that breaks reports no failed test.
  if [ "$status" -ne 0 ]; then fail "$1" $((bad > 0 ? bad : 1)); fi
}

finish() {
  echo
  [ ${#skips[@]} -eq 0 ] || printf 'skipped: %s\n' "${skips[@]}"
  [ ${#failures[@]} -eq 0 ] || printf 'FAILED: %s\n' "${failures[@]}"
  echo "$passed passed, $failed failed"
  exit $((failed > 0))
}
