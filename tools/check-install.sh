#!/usr/bin/env bash
# Installs the last commit from a git URL and from its packages, and has each copy serve the demo
# from another folder with its sources gone. Run as root, it does that as `nobody` too.
# Arguments go to `cargo install`, such as `--target-dir DIR` to reuse a build.
set -euo pipefail
project=$(git rev-parse --show-toplevel)
work=$(mktemp -d)
chmod 755 "$work"
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$work"' EXIT

install_from_git() {
  cargo install --locked --git "file://$project" matchbook --root "$work/git" "$@"
}

# The libraries are in no registry, so their packages are patched in.
install_from_packages() {
  local package patches=()
  (cd "$project" && cargo package --workspace --exclude matchbook-tests --exclude matchbook-testkit \
    --no-verify --target-dir "$work")
  for package in "$work"/package/*.crate; do tar -xzf "$package" -C "$work/package"; done
  for package in "$work"/package/matchbook-[a-z]*/; do
    patches+=(--config "patch.crates-io.$(basename "${package%-*}").path='$package'")
  done
  cargo install --path "$work"/package/matchbook-[0-9]*/ --root "$work/packaged" "${patches[@]}" "$@"
  rm -rf "$work/package"
}

serve_demo() {
  local program=$1 user=$2 folder url path as=()
  folder=$(mktemp -d -p "$work")
  if [[ $user != "$(id -un)" ]]; then
    chown "$user" "$folder"
    as=(setpriv --reuid "$user" --regid "$(id -g "$user")" --clear-groups)
  fi
  cd "$folder"
  env -u DATABASE_URL "${as[@]}" "$program" serve --demo --listen 127.0.0.1:0 --data-dir data >log &
  server=$!
  until url=$(sed -n 's/^Listening on //p' log) && [[ -n $url ]]; do
    kill -0 "$server"
    sleep 0.2
  done
  curl -fsS "$url/v1/tournaments" | jq -e '.items | length >= 3' >/dev/null
  for path in / /assets/js/pages/replay.js /docs/swagger-ui-bundle.js; do
    curl -fsS -o /dev/null "$url$path"
  done
  kill "$server"
  wait "$server"
  server=
  echo "$program serves the demo as $user"
}

install_from_git "$@"
install_from_packages "$@"
users=("$(id -un)")
if ((EUID == 0)); then users+=(nobody); fi
for source in git packaged; do
  for user in "${users[@]}"; do serve_demo "$work/$source/bin/matchbook" "$user"; done
done
