#!/bin/sh
# From nothing to a graded class. Writes exercises.json, answers.csv, results.json and gradebook.csv here.
set -eu
stepsize=${STEPSIZE:-stepsize}

# Choose your own, of letters and digits, and keep it from students: it decides who gets which numbers.
secret=replaceThisWithALongRandomPhrase

template='{
  "statement": "Minimise (w - ${m})^2 from w = ${start}, at the learning rate ${rate}.",
  "choose": {"m": [1, 2, 3, 4], "start": [-2, -1, 0, 5, 6], "rate": [0.1, 0.2, 0.3]},
  "problem": {"loss": "(w - ${m})^2", "start": "${start}", "learning_rate": "${rate}"},
  "questions": [
    {"id": "slope", "ask": {"gradient": {"step": 0}}},
    {"id": "first", "ask": {"iterate": {"step": 1}}},
    {"id": "second", "ask": {"iterate": {"step": 2}}},
    {"id": "range", "ask": "convergent_range"}
  ]
}'

# 1. Give each student their own numbers.
"$stepsize" call /exercises > exercises.json <<END
{"template": $template, "secret": "$secret", "students": ["s1", "s2", "s3"]}
END

# 2. Collect the answers with any form. These stand in for its export.
cat > answers.csv <<'END'
student,slope,first,second,range
s1,8,26/5,w_2 = 4.56,"(0, 1)"
s2,-6,-0.8,1.12,lr < 1
s3,-4,-1.2,-3.12,"(0, 1]"
END

# 3. Grade. The file is the body, so the exercise goes in the query, where a plus sign must be written %2B.
exercise="{\"template\": $template, \"secret\": \"$secret\"}"
"$stepsize" call "/grade/batch?exercise=$exercise" answers.csv > results.json
"$stepsize" call "/grade/batch?format=csv&exercise=$exercise" answers.csv > gradebook.csv
cat gradebook.csv
