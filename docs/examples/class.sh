#!/bin/sh
# From nothing to a graded class. Writes the handout, answers.csv, results.json and gradebook.csv here.
set -eu
stepsize=${STEPSIZE:-stepsize}

# Choose your own, of letters and digits, and keep it from students: it decides who gets which numbers.
secret=replaceThisWithALongRandomPhrase

template='{
  "statement": "Minimise (w − ${m})² from w = ${start}, at the learning rate ${rate}.",
  "choose": {"m": [1, 2, 3, 4], "start": [-2, -1, 0, 5, 6], "rate": [0.1, 0.2, 0.3]},
  "problem": {"loss": "(w - ${m})^2", "start": "${start}", "learning_rate": "${rate}"},
  "questions": [
    {"id": "slope", "ask": {"gradient": {"step": 0}}},
    {"id": "first", "ask": {"iterate": {"step": 1}}},
    {"id": "second", "ask": {"iterate": {"step": 2}}},
    {"id": "range", "ask": "convergent_range"}
  ]
}'

# 1. Give each student their own numbers. The JSON is yours; the other two are for them.
for format in json html csv; do
  "$stepsize" call "/exercises?format=$format" > "handout.$format" <<END
{"template": $template, "secret": "$secret", "students": ["s1", "s2", "s3", "s4"]}
END
done

# 2. Collect the answers with any form. These stand in for its export.
cat > answers.csv <<'END'
Timestamp,Student ID,slope. Find the gradient,first,second,range
2027-01-11 09:02,s1,8,26/5,w_2 = 4.56,"(0, 1)"
2027-01-11 09:05,S2,-6,-0.8,0.16,lr < 2
2027-01-11 09:31,s3,-4,-1.2,-3.12,between 0 and 1
END
encoding=UTF-8 # Excel's plain CSV is WINDOWS-1252, and its Unicode text is UTF-16.

# 3. Grade. The file goes into the request as JSON text, beside the handout.
answers=$(iconv -f "$encoding" -t UTF-8 answers.csv | tr -d '\r' | sed 's/[\\"]/\\&/g' |
  awk '{ gsub(/\t/, "\\t"); printf "%s\\n", $0 }')
printf '{"handout": %s, "csv": "%s"}' "$(cat handout.json)" "$answers" > request.json
"$stepsize" call /grade/batch request.json > results.json
"$stepsize" call '/grade/batch?format=csv' request.json > gradebook.csv
cat gradebook.csv
