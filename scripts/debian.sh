# shellcheck shell=bash

# Where this machine gets Debian from. On another system it is empty, and mmdebstrap uses its own default.
debian_mirror() (
  # shellcheck source=/dev/null
  source /etc/os-release
  [ "$ID" = debian ] || return 0
  # shellcheck disable=SC2016 # These are apt's variables.
  apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
    awk -v release="${VERSION_CODENAME:-}" '$1 == release && $2 == "main" && !found++ { print $3 }'
)
