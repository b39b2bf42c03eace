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

# check NAME COMMAND...: counts as one test, and fails if the command does.
check() {
  echo "== $1"
  if "${@:2}"; then passed=$((passed + 1)); else fail "$1" && return 1; fi
}

# available WHAT COMMAND...: whether the command succeeds. If not, WHAT is skipped, or in CI fails.
available() {
  "${@:2}" >/dev/null && return
  if [ -n "${CI:-}" ]; then fail "missing: $1"; else skips+=("$1"); fi
  return 1
}

# Adds up the closing lines of cargo, node, XCTest, pytest and the conformance runner.
totals() {
  awk '
    /^test result:/ { ok += $4; bad += $6 }
    /^ℹ pass / { ok += $3 }
    /^ℹ fail / { bad += $3 }
    /Executed [0-9]+ tests?,/ { swift_bad = $5; swift_ok = $2 - $5 }
    /^[0-9]+ (passed|failed)/ {
      for (i = 2; i <= NF; i++) { if ($i ~ /^passed/) ok += $(i - 1); if ($i ~ /^failed/) bad += $(i - 1) }
    }
    END { print ok + swift_ok, bad + swift_bad }'
}

# counted NAME COMMAND...: counts each test that the command reports. To report none is to fail.
counted() {
  echo "== $1"
  local log status ok bad skip
  log=$(mktemp)
  "${@:2}" 2>&1 | tee "$log"
  status=${PIPESTATUS[0]}
  read -r ok bad < <(totals <"$log")
  [ "$ok" -gt 0 ] || status=1
  while read -r skip; do
    skips+=("$skip")
    # Cargo counts a test that says it was skipped as passed.
    ! grep --quiet '^test result:' "$log" || ok=$((ok - 1))
  done < <(sed -n 's/.*skipped: //p' "$log")
  rm "$log"
  passed=$((passed + ok))
  # A build that breaks reports no failed test.
  if [ "$status" -ne 0 ]; then fail "$1" $((bad > 0 ? bad : 1)); fi
}

# ahead LOG COMMAND...: runs the command with its output and status kept for `replay LOG`.
ahead() {
  # Else what runs in the background is deaf to Ctrl-C.
  trap - INT QUIT
  "${@:2}" >"$1" 2>&1
  echo $? >"$1.status"
}

replay() {
  cat "$1"
  return "$(cat "$1.status" || echo 1)"
}

finish() {
  echo
  [ ${#skips[@]} -eq 0 ] || printf 'skipped: %s\n' "${skips[@]}"
  [ ${#failures[@]} -eq 0 ] || printf 'FAILED: %s\n' "${failures[@]}"
  echo "$passed passed, $failed failed"
  exit $((failed > 0))
}
