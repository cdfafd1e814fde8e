#!/usr/bin/env bash
# Every operation with curl, on simulated responses. The answers are left in output/.
set -euo pipefail

service=http://127.0.0.1:8000
token=${HARMONIUM_TOKEN:-}

cd "$(dirname "$0")"
items=$(cat items.json)
rivals=$(cat rivals.json)
mkdir -p output
cd output

# post OPERATION FILE [curl options]: save the answer in FILE, or show the problem and stop.
post() {
  curl --silent --show-error --fail-with-body --output "$2" \
    ${token:+--header "Authorization: Bearer $token"} "${@:3}" "$service/v1/$1" || { cat "$2" >&2; exit 1; }
}
# A request on standard input has no limit on its length, as an argument has.
json=(--header 'Content-Type: application/json' --data-binary @-)

grammar=$(jq '.[0].grammar' <<<"$rivals")
maxent='{"framework": "maxent"}'
models='[{"name": "MaxEnt", "model": {"framework": "maxent"}},
         {"name": "Stochastic OT", "model": {"framework": "stochastic_ot"}}]'

# Before an experiment
post predict predictions.csv "${json[@]}" --header 'Accept: text/csv' <<END
{"data": $items, "grammar": $grammar}
END
post design design.json "${json[@]}" <<END
{"data": $items, "rivals": $rivals, "top": 5}
END
post power power.json "${json[@]}" <<END
{"data": $items, "grammar": $grammar, "model": $maxent, "drop": ["*NC"], "participants": [2, 5], "simulations": 10}
END
post simulate simulated.json "${json[@]}" <<END
{"data": $items, "grammar": $grammar, "trials": 40, "seed": 1}
END

# Files
post export tableaux.txt "${json[@]}" <<END
{"data": $(jq .data simulated.json), "format": "otsoft", "drop_labels": true}
END
post import imported.json --form files=@tableaux.txt

# Analysis
data=$(jq .data imported.json)
post fit fit.json "${json[@]}" <<END
{"data": $data, "model": $maxent}
END
post compare comparison.json "${json[@]}" <<END
{"data": $data, "models": $models}
END
post drop drop.json "${json[@]}" <<END
{"data": $data, "model": $maxent}
END
post select select.json "${json[@]}" <<END
{"data": $data, "model": $maxent}
END
post tune tune.ndjson "${json[@]}" --header 'Accept: application/x-ndjson' <<END
{"data": $data, "model": $maxent, "sigma": [1, 3, 10], "folds": 3}
END
post plot families.svg "${json[@]}" <<END
{"kind": "families", "data": $(jq .data simulated.json), "comparison": $(cat comparison.json),
 "x": "consonant", "lines": "prefix"}
END

jq --raw-output .summary fit.json comparison.json
