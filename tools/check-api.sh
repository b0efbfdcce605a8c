#!/usr/bin/env bash
# Checks the OpenAPI document against the frozen copies, a generated client and a live server.
# Needs the packages of tools/requirements.txt on the PATH.
set -euo pipefail
program=$(realpath "${1:?usage: tools/check-api.sh PATH_TO_MATCHBOOK}")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
tools=$root/tools/api

work=$(mktemp -d)
# Under root, PostgreSQL runs as another user, who must reach its folder.
chmod 755 "$work"
cd "$work"

unset DATABASE_URL
MATCHBOOK_TOKEN=$(openssl rand -hex 16)
export MATCHBOOK_TOKEN PYTHONDONTWRITEBYTECODE=1 no_proxy=127.0.0.1
touch server.log
MATCHBOOK_ADMIN_TOKEN=$MATCHBOOK_TOKEN RUST_LOG=warn \
  "$program" serve --demo --listen 127.0.0.1:0 --data-dir data >>server.log 2>&1 &
server=$!

finish() {
  local status=$?
  kill "$server" 2>/dev/null || true
  wait "$server" || true
  ((status == 0)) || tail -n 40 server.log >&2
  rm -rf "$work"
}
trap finish EXIT

until MATCHBOOK_URL=$(grep -oP '^Listening on \K.*' server.log); do
  if ((SECONDS > 300)) || ! kill -0 "$server"; then
    echo 'The server did not start.' >&2
    exit 1
  fi
  sleep 0.2
done
export MATCHBOOK_URL
curl --silent --show-error --fail --output openapi.json "$MATCHBOOK_URL/openapi.json"

echo '--> Breaking changes'
python3 "$tools/test_breaking.py"
for frozen in "$root"/openapi/frozen/*.json; do
  python3 "$tools/breaking.py" "$frozen" openapi.json
done

echo '--> A generated client'
openapi-python-client generate --path openapi.json --config "$tools/client.yml" \
  --meta none --output-path matchbook_client --fail-on-warning
PYTHONPATH=$work python3 "$tools/record_match.py"

echo '--> Schemathesis'
for ruleset in $(curl --silent --fail "$MATCHBOOK_URL/v1/rulesets" | jq -r '.items[].id'); do
  "$program" simulate --ruleset "$ruleset" --matches 1 --seed 1 --batch 200 >>simulated
done
config=$tools/schemathesis.toml
if [[ -v MATCHBOOK_FULL ]]; then
  # The command line's --max-examples would not override the file's figure for single operations.
  sed -E 's/(max-examples = )[0-9]+/\1100/' "$config" >full.toml
  config=full.toml
fi
SIMULATED=$(<simulated) SCHEMATHESIS_HOOKS=real_ids PYTHONPATH=$tools \
  schemathesis --config-file "$config" run openapi.json \
  --url "$MATCHBOOK_URL" --seed "${MATCHBOOK_SEED:-1}"
