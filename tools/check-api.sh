#!/usr/bin/env bash
# Checks the OpenAPI document against the frozen copies, generated clients and a live server.
# Needs the packages of tools/requirements.txt on the PATH, and those of `npm ci`.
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
export MATCHBOOK_TOKEN no_proxy=127.0.0.1
touch server.log
MATCHBOOK_ADMIN_TOKEN=$MATCHBOOK_TOKEN RUST_LOG=warn \
  "$program" serve --demo --listen 127.0.0.1:0 --data-dir data >>server.log 2>&1 &
server=$!

finish() {
  local status=$?
  kill "$server" 2>/dev/null || true
  wait
  ((status == 0)) || tail -n 40 server.log >&2
  rm -rf "$work"
}
trap finish EXIT

declare -A checks

# Runs a check beside the others. Its output is held back until `await`.
start() {
  "$@" >"$1.log" 2>&1 &
  checks[$1]=$!
}

await() {
  local name status=0
  for name; do
    wait "${checks[$name]}" || status=1
    echo "--> $SECONDS s: $name"
    cat "$name.log"
  done
  return "$status"
}

breaking_changes() {
  python3 -B "$tools/test_breaking.py"
  for frozen in "$root"/openapi/frozen/*.json; do
    python3 "$tools/breaking.py" "$frozen" openapi.json
  done
}

generate_python() {
  openapi-python-client generate --path openapi.json --config "$tools/client.yml" \
    --meta none --output-path matchbook_client --fail-on-warning
  python3 -m compileall -q matchbook_client
}

python_types() {
  if grep -nE '\b(cast|Any|getattr)\b|type: *ignore|mypy:' "$tools/record_match.py"; then
    echo 'The Python client gets round its types.'
    return 1
  fi
  mypy --config-file "$tools/mypy.ini" "$tools/record_match.py" "$tools/real_answers.py"
}

python_clients() {
  for script in record_match.py record_match_0_1.py; do
    PYTHONPATH=$work python3 "$tools/$script"
  done
}

generate_typescript() {
  ln -s "$root/node_modules" node_modules
  cp "$tools/record-match.ts" .
  echo '{"type": "module"}' >package.json
  if sed -E 's,^ *(//|/\*).*,,' record-match.ts | grep -nP '\b(as|any)\b|[\w)\]]!(?!=)'; then
    echo 'The TypeScript client gets round its types.'
    return 1
  fi
  node_modules/.bin/openapi-typescript openapi.json --output openapi.d.ts \
    --empty-objects-unknown --default-non-nullable=false
  node node_modules/typescript-7/bin/tsc --strict --target es2023 --module nodenext record-match.ts
}

typescript_client() {
  node record-match.js
}

# Prints the ids of a finished match of each ruleset.
simulate() {
  for ruleset in $(curl --silent --fail "$MATCHBOOK_URL/v1/rulesets" | jq -r '.items[].id'); do
    "$program" simulate --ruleset "$ruleset" --matches 1 --seed "$1" --batch 200
  done
}

real_answers() {
  PYTHONPATH=$work xargs python3 "$tools/real_answers.py" <simulated
}

fuzz() {
  local matches=$1
  shift
  SIMULATED=$(<"$matches") SCHEMATHESIS_HOOKS=real_ids PYTHONPATH=$tools PYTHONDONTWRITEBYTECODE=1 \
    schemathesis --config-file schemathesis.toml run openapi.json \
    --url "$MATCHBOOK_URL" --seed "${MATCHBOOK_SEED:-1}" "$@"
}

# One process uses one core, and half of its time goes on waiting, so the routes are split in two.
fuzz_matches() {
  fuzz simulated --include-path-regex '^/v1/matches'
}

fuzz_the_rest() {
  simulate 2 >others
  fuzz others --exclude-path-regex '^/v1/matches'
}

cp "$tools/schemathesis.toml" .
if [[ -v MATCHBOOK_FULL ]]; then
  # The command line's --max-examples would not override the file's figure for single operations.
  sed -i -E 's/(max-examples = )[0-9]+/\1100/' schemathesis.toml
fi

# The committed document is used while the server starts, and then compared with the served one.
cp "$root/openapi/openapi.json" .
start generate_python
start generate_typescript

until MATCHBOOK_URL=$(grep -oP '^Listening on \K.*' server.log); do
  if ((SECONDS > 300)) || ! kill -0 "$server"; then
    echo 'The server did not start.' >&2
    exit 1
  fi
  sleep 0.2
done
export MATCHBOOK_URL
if ! curl --silent --show-error --fail "$MATCHBOOK_URL/openapi.json" | cmp - openapi.json; then
  echo 'The program serves another document than openapi/openapi.json.' >&2
  exit 1
fi
simulate 1 >simulated
await generate_python generate_typescript

# Schemathesis changes what the clients read, so they go first.
start python_clients
start typescript_client
start real_answers
await python_clients typescript_client real_answers

start fuzz_matches
start fuzz_the_rest
start python_types
start breaking_changes
await breaking_changes python_types fuzz_matches fuzz_the_rest
