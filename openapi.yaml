openapi: 3.1.0
info:
  title: stepsize
  version: 0.1.0
  description: |-
    Shows what a learning rate does to gradient descent.

    A computing route takes POST with JSON, whatever the Content-Type, and GET with the same fields in the query. A query value is JSON where it parses as JSON, and otherwise text; write a plus sign as %2B. With Content-Type: text/csv the body is a table, and the query holds the other fields.

    A route answers JSON. For another form, end its path in it, as in /trajectory.csv. The field `format` and the Accept header take the same forms; they are described only as paths, so that each operation has one type of reply.

    Unknown fields are refused. A number that is not finite is null. Equal requests get equal bytes.
servers:
- url: /
security:
- {}
- key: []
tags:
- name: runs
  description: Gradient descent at one rate or many
- name: losses
  description: The loss itself, and the rates that it can bear
- name: logs
  description: Real training runs
- name: homework
  description: Solutions, exercises and grading
- name: service
  description: The server itself
paths:
  /trajectory:
    post:
      operationId: postTrajectory
      tags:
      - runs
      summary: One run, step by step
      description: Descends from the start, and returns every point, what the run did and what the rate does. A run that diverges is an answer, not an error.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.7
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 5
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: verdict
        in: query
        description: 'Whether to judge the rate. False leaves the verdict out, with its cost. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: record
        in: query
        description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100. For example `["parameters","loss","gradient_norm"]`.'
        schema:
          type: string
      - name: checkpoint
        in: query
        description: 'Whether to add a `checkpoint` to the reply. Default: false. For example `false`.'
        schema:
          type: boolean
      - name: resume
        in: query
        description: 'A checkpoint of the same problem. The run goes on from it for `steps` more. Default: none. For example `null`.'
        schema:
          type: string
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      - name: chart
        in: query
        description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side. For example `path`.'
        schema:
          type: string
          enum:
          - path
          - parameters
          - loss
          - sharpness
          - fit
      - name: until
        in: query
        description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation. For example `3`.'
        schema:
          type: integer
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trajectory'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TrajectoryRequest'
            example:
              loss: w^2
              learning_rate: 0.7
              steps: 5
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getTrajectory
      tags:
      - runs
      summary: One run, step by step
      description: Descends from the start, and returns every point, what the run did and what the rate does. A run that diverges is an answer, not an error.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: w^2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.7
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 5
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: verdict
        in: query
        description: 'Whether to judge the rate. False leaves the verdict out, with its cost. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: record
        in: query
        description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100. For example `["parameters","loss","gradient_norm"]`.'
        schema:
          type: string
      - name: checkpoint
        in: query
        description: 'Whether to add a `checkpoint` to the reply. Default: false. For example `false`.'
        schema:
          type: boolean
      - name: resume
        in: query
        description: 'A checkpoint of the same problem. The run goes on from it for `steps` more. Default: none. For example `null`.'
        schema:
          type: string
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      - name: chart
        in: query
        description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side. For example `path`.'
        schema:
          type: string
          enum:
          - path
          - parameters
          - loss
          - sharpness
          - fit
      - name: until
        in: query
        description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation. For example `3`.'
        schema:
          type: integer
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trajectory'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /trajectory.{format}:
    post:
      operationId: postTrajectoryAs
      tags:
      - runs
      summary: 'One run, step by step: csv, text, svg'
      description: Descends from the start, and returns every point, what the run did and what the rate does. A run that diverges is an answer, not an error.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.7
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 5
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: verdict
        in: query
        description: 'Whether to judge the rate. False leaves the verdict out, with its cost. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: record
        in: query
        description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100. For example `["parameters","loss","gradient_norm"]`.'
        schema:
          type: string
      - name: checkpoint
        in: query
        description: 'Whether to add a `checkpoint` to the reply. Default: false. For example `false`.'
        schema:
          type: boolean
      - name: resume
        in: query
        description: 'A checkpoint of the same problem. The run goes on from it for `steps` more. Default: none. For example `null`.'
        schema:
          type: string
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      - name: chart
        in: query
        description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side. For example `path`.'
        schema:
          type: string
          enum:
          - path
          - parameters
          - loss
          - sharpness
          - fit
      - name: until
        in: query
        description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation. For example `3`.'
        schema:
          type: integer
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TrajectoryRequest'
            example:
              loss: w^2
              learning_rate: 0.7
              steps: 5
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getTrajectoryAs
      tags:
      - runs
      summary: 'One run, step by step: csv, text, svg'
      description: Descends from the start, and returns every point, what the run did and what the rate does. A run that diverges is an answer, not an error.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: w^2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.7
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 5
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: verdict
        in: query
        description: 'Whether to judge the rate. False leaves the verdict out, with its cost. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: record
        in: query
        description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100. For example `["parameters","loss","gradient_norm"]`.'
        schema:
          type: string
      - name: checkpoint
        in: query
        description: 'Whether to add a `checkpoint` to the reply. Default: false. For example `false`.'
        schema:
          type: boolean
      - name: resume
        in: query
        description: 'A checkpoint of the same problem. The run goes on from it for `steps` more. Default: none. For example `null`.'
        schema:
          type: string
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      - name: chart
        in: query
        description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side. For example `path`.'
        schema:
          type: string
          enum:
          - path
          - parameters
          - loss
          - sharpness
          - fit
      - name: until
        in: query
        description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation. For example `3`.'
        schema:
          type: integer
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /classify:
    post:
      operationId: postClassify
      tags:
      - runs
      summary: What a rate does
      description: The verdict alone. On a quadratic it comes from a closed form and, with no `start`, holds for a start that excites every direction. Otherwise the run is carried on until the matter is settled.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.09
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Classification'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClassifyRequest'
            example:
              loss:
                bowl:
                  curvature:
                  - 1
                  - 20
              learning_rate: 0.09
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getClassify
      tags:
      - runs
      summary: What a rate does
      description: The verdict alone. On a quadratic it comes from a closed form and, with no `start`, holds for a start that excites every direction. Otherwise the run is carried on until the matter is settled.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: '{"bowl":{"curvature":[1,20]}}'
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.09
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Classification'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /classify.{format}:
    post:
      operationId: postClassifyAs
      tags:
      - runs
      summary: 'What a rate does: csv, text, svg'
      description: The verdict alone. On a quadratic it comes from a closed form and, with no `start`, holds for a start that excites every direction. Otherwise the run is carried on until the matter is settled.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.09
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClassifyRequest'
            example:
              loss:
                bowl:
                  curvature:
                  - 1
                  - 20
              learning_rate: 0.09
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getClassifyAs
      tags:
      - runs
      summary: 'What a rate does: csv, text, svg'
      description: The verdict alone. On a quadratic it comes from a closed form and, with no `start`, holds for a start that excites every direction. Otherwise the run is carried on until the matter is settled.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: '{"bowl":{"curvature":[1,20]}}'
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.09
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /stability-bound:
    post:
      operationId: postStabilityBound
      tags:
      - losses
      summary: Which rates converge
      description: The critical rate, the best rate, the curvatures behind them and the minimum. For `gd`, `momentum`, `nesterov`, `newton` and `preconditioned`.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: significant
        in: query
        description: 'Significant figures in `highest_rate`. Default: 2. For example `2`.'
        schema:
          type: integer
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Bound'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StabilityBoundRequest'
            example:
              loss:
                least_squares:
                  x:
                  - 1
                  - 2
                  - 3
                  - 4
                  y:
                  - 2
                  - 4
                  - 6
                  - 8
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getStabilityBound
      tags:
      - losses
      summary: Which rates converge
      description: The critical rate, the best rate, the curvatures behind them and the minimum. For `gd`, `momentum`, `nesterov`, `newton` and `preconditioned`.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: '{"least_squares":{"x":[1,2,3,4],"y":[2,4,6,8]}}'
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: significant
        in: query
        description: 'Significant figures in `highest_rate`. Default: 2. For example `2`.'
        schema:
          type: integer
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Bound'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /stability-bound.{format}:
    post:
      operationId: postStabilityBoundAs
      tags:
      - losses
      summary: 'Which rates converge: csv, text, svg'
      description: The critical rate, the best rate, the curvatures behind them and the minimum. For `gd`, `momentum`, `nesterov`, `newton` and `preconditioned`.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: significant
        in: query
        description: 'Significant figures in `highest_rate`. Default: 2. For example `2`.'
        schema:
          type: integer
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StabilityBoundRequest'
            example:
              loss:
                least_squares:
                  x:
                  - 1
                  - 2
                  - 3
                  - 4
                  y:
                  - 2
                  - 4
                  - 6
                  - 8
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getStabilityBoundAs
      tags:
      - losses
      summary: 'Which rates converge: csv, text, svg'
      description: The critical rate, the best rate, the curvatures behind them and the minimum. For `gd`, `momentum`, `nesterov`, `newton` and `preconditioned`.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: '{"least_squares":{"x":[1,2,3,4],"y":[2,4,6,8]}}'
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: significant
        in: query
        description: 'Significant figures in `highest_rate`. Default: 2. For example `2`.'
        schema:
          type: integer
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /sweep:
    post:
      operationId: postSweep
      tags:
      - runs
      summary: One problem at many rates
      description: Makes a run at each rate, labels it, and recommends a rate. A run fails if it is unstable, however finite its loss.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 10
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: learning_rates
        in: query
        description: 'The rates to try. Default: 1, 3, 10, … from three decades below the critical rate to the first above it, or 1e-5 to 10 where none is known. For example `[0.01,0.1,1]`.'
        schema:
          type: string
        example: '[0.01,0.3,0.5,0.7,1,1.5]'
      - name: curves
        in: query
        description: 'Whether to add each run''s loss against its step. Default: false. For example `false`.'
        schema:
          type: boolean
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sweep'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SweepRequest'
            example:
              loss: w^2
              learning_rates:
              - 0.01
              - 0.3
              - 0.5
              - 0.7
              - 1
              - 1.5
              steps: 10
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getSweep
      tags:
      - runs
      summary: One problem at many rates
      description: Makes a run at each rate, labels it, and recommends a rate. A run fails if it is unstable, however finite its loss.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: w^2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 10
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: learning_rates
        in: query
        description: 'The rates to try. Default: 1, 3, 10, … from three decades below the critical rate to the first above it, or 1e-5 to 10 where none is known. For example `[0.01,0.1,1]`.'
        schema:
          type: string
        example: '[0.01,0.3,0.5,0.7,1,1.5]'
      - name: curves
        in: query
        description: 'Whether to add each run''s loss against its step. Default: false. For example `false`.'
        schema:
          type: boolean
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sweep'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /sweep.{format}:
    post:
      operationId: postSweepAs
      tags:
      - runs
      summary: 'One problem at many rates: csv, text, svg'
      description: Makes a run at each rate, labels it, and recommends a rate. A run fails if it is unstable, however finite its loss.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 10
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: learning_rates
        in: query
        description: 'The rates to try. Default: 1, 3, 10, … from three decades below the critical rate to the first above it, or 1e-5 to 10 where none is known. For example `[0.01,0.1,1]`.'
        schema:
          type: string
        example: '[0.01,0.3,0.5,0.7,1,1.5]'
      - name: curves
        in: query
        description: 'Whether to add each run''s loss against its step. Default: false. For example `false`.'
        schema:
          type: boolean
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SweepRequest'
            example:
              loss: w^2
              learning_rates:
              - 0.01
              - 0.3
              - 0.5
              - 0.7
              - 1
              - 1.5
              steps: 10
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getSweepAs
      tags:
      - runs
      summary: 'One problem at many rates: csv, text, svg'
      description: Makes a run at each rate, labels it, and recommends a rate. A run fails if it is unstable, however finite its loss.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: w^2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 10
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: learning_rates
        in: query
        description: 'The rates to try. Default: 1, 3, 10, … from three decades below the critical rate to the first above it, or 1e-5 to 10 where none is known. For example `[0.01,0.1,1]`.'
        schema:
          type: string
        example: '[0.01,0.3,0.5,0.7,1,1.5]'
      - name: curves
        in: query
        description: 'Whether to add each run''s loss against its step. Default: false. For example `false`.'
        schema:
          type: boolean
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /compare:
    post:
      operationId: postCompare
      tags:
      - runs
      summary: Variations of one problem, side by side
      description: Runs each variation from the same start with the same noise, and ranks them. With `tune`, each first gets its own best rate.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 20
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: runs
        in: query
        description: The variations of the problem. For example `[{"label":"plain"},{"label":"heavy","optimizer":"momentum"}]`.
        schema:
          type: string
        example: '[{"label":"plain"},{"label":"adam","optimizer":"adam"}]'
      - name: tune
        in: query
        description: 'Whether to give each run its own best rate first, for a fair race. Default: false. For example `false`.'
        schema:
          type: boolean
        example: true
      - name: verdict
        in: query
        description: 'Whether to judge each rate. False leaves the verdicts out, with their cost. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: record
        in: query
        description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100. For example `["parameters","loss","gradient_norm"]`.'
        schema:
          type: string
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      - name: chart
        in: query
        description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side. For example `path`.'
        schema:
          type: string
          enum:
          - path
          - parameters
          - loss
          - sharpness
          - fit
      - name: until
        in: query
        description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation. For example `3`.'
        schema:
          type: integer
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comparison'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CompareRequest'
            example:
              loss: rosenbrock
              steps: 20
              tune: true
              runs:
              - label: plain
              - label: adam
                optimizer: adam
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getCompare
      tags:
      - runs
      summary: Variations of one problem, side by side
      description: Runs each variation from the same start with the same noise, and ranks them. With `tune`, each first gets its own best rate.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: rosenbrock
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 20
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: runs
        in: query
        description: The variations of the problem. For example `[{"label":"plain"},{"label":"heavy","optimizer":"momentum"}]`.
        schema:
          type: string
        example: '[{"label":"plain"},{"label":"adam","optimizer":"adam"}]'
        required: true
      - name: tune
        in: query
        description: 'Whether to give each run its own best rate first, for a fair race. Default: false. For example `false`.'
        schema:
          type: boolean
        example: true
      - name: verdict
        in: query
        description: 'Whether to judge each rate. False leaves the verdicts out, with their cost. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: record
        in: query
        description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100. For example `["parameters","loss","gradient_norm"]`.'
        schema:
          type: string
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      - name: chart
        in: query
        description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side. For example `path`.'
        schema:
          type: string
          enum:
          - path
          - parameters
          - loss
          - sharpness
          - fit
      - name: until
        in: query
        description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation. For example `3`.'
        schema:
          type: integer
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comparison'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /compare.{format}:
    post:
      operationId: postCompareAs
      tags:
      - runs
      summary: 'Variations of one problem, side by side: csv, text, svg'
      description: Runs each variation from the same start with the same noise, and ranks them. With `tune`, each first gets its own best rate.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 20
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: runs
        in: query
        description: The variations of the problem. For example `[{"label":"plain"},{"label":"heavy","optimizer":"momentum"}]`.
        schema:
          type: string
        example: '[{"label":"plain"},{"label":"adam","optimizer":"adam"}]'
      - name: tune
        in: query
        description: 'Whether to give each run its own best rate first, for a fair race. Default: false. For example `false`.'
        schema:
          type: boolean
        example: true
      - name: verdict
        in: query
        description: 'Whether to judge each rate. False leaves the verdicts out, with their cost. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: record
        in: query
        description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100. For example `["parameters","loss","gradient_norm"]`.'
        schema:
          type: string
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      - name: chart
        in: query
        description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side. For example `path`.'
        schema:
          type: string
          enum:
          - path
          - parameters
          - loss
          - sharpness
          - fit
      - name: until
        in: query
        description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation. For example `3`.'
        schema:
          type: integer
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CompareRequest'
            example:
              loss: rosenbrock
              steps: 20
              tune: true
              runs:
              - label: plain
              - label: adam
                optimizer: adam
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getCompareAs
      tags:
      - runs
      summary: 'Variations of one problem, side by side: csv, text, svg'
      description: Runs each variation from the same start with the same noise, and ranks them. With `tune`, each first gets its own best rate.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: rosenbrock
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 20
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: runs
        in: query
        description: The variations of the problem. For example `[{"label":"plain"},{"label":"heavy","optimizer":"momentum"}]`.
        schema:
          type: string
        example: '[{"label":"plain"},{"label":"adam","optimizer":"adam"}]'
        required: true
      - name: tune
        in: query
        description: 'Whether to give each run its own best rate first, for a fair race. Default: false. For example `false`.'
        schema:
          type: boolean
        example: true
      - name: verdict
        in: query
        description: 'Whether to judge each rate. False leaves the verdicts out, with their cost. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: record
        in: query
        description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100. For example `["parameters","loss","gradient_norm"]`.'
        schema:
          type: string
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      - name: chart
        in: query
        description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side. For example `path`.'
        schema:
          type: string
          enum:
          - path
          - parameters
          - loss
          - sharpness
          - fit
      - name: until
        in: query
        description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation. For example `3`.'
        schema:
          type: integer
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /phase-map:
    post:
      operationId: postPhaseMap
      tags:
      - runs
      summary: How runs end, over a grid of two settings
      description: Makes a run for each cell, and returns its final loss and its status. A cell equals the single run, bit for bit.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 200
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
        example: momentum
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: x
        in: query
        description: What changes along a row. For example `{"vary":"learning_rate","from":0.1,"to":2,"count":8}`.
        schema:
          type: string
        example: '{"vary":"learning_rate","from":0.1,"to":2,"count":8}'
      - name: y
        in: query
        description: What changes from row to row. For example `{"vary":"start.w","from":-1,"to":1,"count":4}`.
        schema:
          type: string
        example: '{"vary":"beta","from":0,"to":0.9,"count":4}'
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PhaseMap'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PhaseMapRequest'
            example:
              loss: w^2
              optimizer: momentum
              steps: 200
              x:
                vary: learning_rate
                from: 0.1
                to: 2
                count: 8
              y:
                vary: beta
                from: 0
                to: 0.9
                count: 4
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getPhaseMap
      tags:
      - runs
      summary: How runs end, over a grid of two settings
      description: Makes a run for each cell, and returns its final loss and its status. A cell equals the single run, bit for bit.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: w^2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 200
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
        example: momentum
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: x
        in: query
        description: What changes along a row. For example `{"vary":"learning_rate","from":0.1,"to":2,"count":8}`.
        schema:
          type: string
        example: '{"vary":"learning_rate","from":0.1,"to":2,"count":8}'
        required: true
      - name: y
        in: query
        description: What changes from row to row. For example `{"vary":"start.w","from":-1,"to":1,"count":4}`.
        schema:
          type: string
        example: '{"vary":"beta","from":0,"to":0.9,"count":4}'
        required: true
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PhaseMap'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /phase-map.{format}:
    post:
      operationId: postPhaseMapAs
      tags:
      - runs
      summary: 'How runs end, over a grid of two settings: csv, text, svg'
      description: Makes a run for each cell, and returns its final loss and its status. A cell equals the single run, bit for bit.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 200
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
        example: momentum
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: x
        in: query
        description: What changes along a row. For example `{"vary":"learning_rate","from":0.1,"to":2,"count":8}`.
        schema:
          type: string
        example: '{"vary":"learning_rate","from":0.1,"to":2,"count":8}'
      - name: y
        in: query
        description: What changes from row to row. For example `{"vary":"start.w","from":-1,"to":1,"count":4}`.
        schema:
          type: string
        example: '{"vary":"beta","from":0,"to":0.9,"count":4}'
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PhaseMapRequest'
            example:
              loss: w^2
              optimizer: momentum
              steps: 200
              x:
                vary: learning_rate
                from: 0.1
                to: 2
                count: 8
              y:
                vary: beta
                from: 0
                to: 0.9
                count: 4
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getPhaseMapAs
      tags:
      - runs
      summary: 'How runs end, over a grid of two settings: csv, text, svg'
      description: Makes a run for each cell, and returns its final loss and its status. A cell equals the single run, bit for bit.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: w^2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 200
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
        example: momentum
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: x
        in: query
        description: What changes along a row. For example `{"vary":"learning_rate","from":0.1,"to":2,"count":8}`.
        schema:
          type: string
        example: '{"vary":"learning_rate","from":0.1,"to":2,"count":8}'
        required: true
      - name: y
        in: query
        description: What changes from row to row. For example `{"vary":"start.w","from":-1,"to":1,"count":4}`.
        schema:
          type: string
        example: '{"vary":"beta","from":0,"to":0.9,"count":4}'
        required: true
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /landscape:
    post:
      operationId: postLandscape
      tags:
      - losses
      summary: The loss along one parameter, or over two
      description: Samples the loss over a window, with the other parameters at the start. In two dimensions it also traces contours.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: x
        in: query
        description: The parameter along a row. For example `{"from":-2,"to":2,"count":21}`.
        schema:
          type: string
        example: '{"from":-5,"to":5,"count":11}'
      - name: y
        in: query
        description: The parameter from row to row. For example `{"count":21}`.
        schema:
          type: string
        example: '{"from":-5,"to":5,"count":11}'
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Landscape'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LandscapeRequest'
            example:
              loss: himmelblau
              x:
                from: -5
                to: 5
                count: 11
              y:
                from: -5
                to: 5
                count: 11
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getLandscape
      tags:
      - losses
      summary: The loss along one parameter, or over two
      description: Samples the loss over a window, with the other parameters at the start. In two dimensions it also traces contours.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: himmelblau
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: x
        in: query
        description: The parameter along a row. For example `{"from":-2,"to":2,"count":21}`.
        schema:
          type: string
        example: '{"from":-5,"to":5,"count":11}'
      - name: y
        in: query
        description: The parameter from row to row. For example `{"count":21}`.
        schema:
          type: string
        example: '{"from":-5,"to":5,"count":11}'
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Landscape'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /landscape.{format}:
    post:
      operationId: postLandscapeAs
      tags:
      - losses
      summary: 'The loss along one parameter, or over two: csv, text, svg'
      description: Samples the loss over a window, with the other parameters at the start. In two dimensions it also traces contours.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: x
        in: query
        description: The parameter along a row. For example `{"from":-2,"to":2,"count":21}`.
        schema:
          type: string
        example: '{"from":-5,"to":5,"count":11}'
      - name: y
        in: query
        description: The parameter from row to row. For example `{"count":21}`.
        schema:
          type: string
        example: '{"from":-5,"to":5,"count":11}'
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LandscapeRequest'
            example:
              loss: himmelblau
              x:
                from: -5
                to: 5
                count: 11
              y:
                from: -5
                to: 5
                count: 11
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getLandscapeAs
      tags:
      - losses
      summary: 'The loss along one parameter, or over two: csv, text, svg'
      description: Samples the loss over a window, with the other parameters at the start. In two dimensions it also traces contours.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: himmelblau
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: x
        in: query
        description: The parameter along a row. For example `{"from":-2,"to":2,"count":21}`.
        schema:
          type: string
        example: '{"from":-5,"to":5,"count":11}'
      - name: y
        in: query
        description: The parameter from row to row. For example `{"count":21}`.
        schema:
          type: string
        example: '{"from":-5,"to":5,"count":11}'
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /gradient:
    post:
      operationId: postGradient
      tags:
      - losses
      summary: The derivatives at a point, and a check of your own
      description: Returns the exact gradient and Hessian. With `claimed`, it says whether that is the gradient, or what multiple of it.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: at
        in: query
        description: 'The point. Default: the start. For example `3`.'
        schema:
          type:
          - number
          - string
      - name: claimed
        in: query
        description: 'A gradient to check: numbers, or formulas in the parameters. For example `2w`.'
        schema:
          type:
          - number
          - string
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Derivatives'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradientRequest'
            example:
              loss: x^2/2
              at: 3
              claimed: 2x
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getGradient
      tags:
      - losses
      summary: The derivatives at a point, and a check of your own
      description: Returns the exact gradient and Hessian. With `claimed`, it says whether that is the gradient, or what multiple of it.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: x^2/2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: at
        in: query
        description: 'The point. Default: the start. For example `3`.'
        schema:
          type:
          - number
          - string
        example: 3
      - name: claimed
        in: query
        description: 'A gradient to check: numbers, or formulas in the parameters. For example `2w`.'
        schema:
          type:
          - number
          - string
        example: 2x
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Derivatives'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /gradient.{format}:
    post:
      operationId: postGradientAs
      tags:
      - losses
      summary: 'The derivatives at a point, and a check of your own: csv, text, svg'
      description: Returns the exact gradient and Hessian. With `claimed`, it says whether that is the gradient, or what multiple of it.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: at
        in: query
        description: 'The point. Default: the start. For example `3`.'
        schema:
          type:
          - number
          - string
      - name: claimed
        in: query
        description: 'A gradient to check: numbers, or formulas in the parameters. For example `2w`.'
        schema:
          type:
          - number
          - string
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradientRequest'
            example:
              loss: x^2/2
              at: 3
              claimed: 2x
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getGradientAs
      tags:
      - losses
      summary: 'The derivatives at a point, and a check of your own: csv, text, svg'
      description: Returns the exact gradient and Hessian. With `claimed`, it says whether that is the gradient, or what multiple of it.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: x^2/2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: at
        in: query
        description: 'The point. Default: the start. For example `3`.'
        schema:
          type:
          - number
          - string
        example: 3
      - name: claimed
        in: query
        description: 'A gradient to check: numbers, or formulas in the parameters. For example `2w`.'
        schema:
          type:
          - number
          - string
        example: 2x
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /predict:
    post:
      operationId: postPredict
      tags:
      - losses
      summary: What a fitted model predicts
      description: Applies the model of a table's loss, with the parameters `at`, to new rows or to a grid over one or two features.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: at
        in: query
        description: 'The parameters, such as a run''s `outcome.parameters`. Default: the start. For example `[2,0]`.'
        schema:
          type:
          - number
          - string
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
        example: '[5,6]'
      - name: x
        in: query
        description: 'Without `rows`, the window of the first feature. Default: a little more than the table''s. For example `null`.'
        schema:
          type: string
      - name: y
        in: query
        description: The same for the second. For example `null`.
        schema:
          type: string
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Predictions'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PredictRequest'
            example:
              loss:
                least_squares:
                  x:
                  - 1
                  - 2
                  - 3
                  y:
                  - 2
                  - 4
                  - 6
              at:
              - 2
              - 0
              rows:
              - 5
              - 6
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getPredict
      tags:
      - losses
      summary: What a fitted model predicts
      description: Applies the model of a table's loss, with the parameters `at`, to new rows or to a grid over one or two features.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: '{"least_squares":{"x":[1,2,3],"y":[2,4,6]}}'
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: at
        in: query
        description: 'The parameters, such as a run''s `outcome.parameters`. Default: the start. For example `[2,0]`.'
        schema:
          type:
          - number
          - string
        example: '[2,0]'
      - name: rows
        in: query
        description: 'The features of each row, in the table''s own units and order; a category as its word. Default: a grid. For example `[5,6]`.'
        schema:
          type: string
        example: '[5,6]'
      - name: x
        in: query
        description: 'Without `rows`, the window of the first feature. Default: a little more than the table''s. For example `null`.'
        schema:
          type: string
      - name: y
        in: query
        description: The same for the second. For example `null`.
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Predictions'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /diagnose:
    post:
      operationId: postDiagnose
      tags:
      - logs
      summary: What a real training log says about its rate
      description: Takes a list of losses, or a log file as it is, whatever the Content-Type. Reads the validation loss, accuracy, rate and gradient norm beside the loss, and says what to do and what else could draw the same curve. `logs` compares runs at several rates. CSV is the curve that was read.
      parameters:
      - name: loss
        in: query
        description: 'The loss at each step: numbers, and null or "NaN" where it is not finite. For example `[0.9,0.7,0.6,"NaN"]`.'
        schema:
          type: string
      - name: log
        in: query
        description: |-
          In place of `loss`, the text of a log file. For example `Epoch 1: loss = 0.9
          Epoch 2: loss = 0.7
          `.
        schema:
          type: string
      - name: column
        in: query
        description: 'The series to judge, in any letter case; with no header, its number from 1. Default: the training loss. For example `val_loss`.'
        schema:
          type: string
      - name: learning_rate
        in: query
        description: The rate that the run used. With it the advice is in numbers, and growth gives an `estimate`. For example `0.1`.
        schema:
          type:
          - number
          - string
        example: 1.5
      - name: classes
        in: query
        description: How many classes the model tells apart. A cross-entropy at its logarithm is no better than a guess. For example `10`.
        schema:
          type: integer
      - name: run
        in: query
        description: 'Which of the file''s runs to judge, from 1. Default: the last, or of runs side by side the first. For example `1`.'
        schema:
          type: integer
      - name: logs
        in: query
        description: In place of one log, from 2 to 100 runs at different rates, to be compared. For example `[{"learning_rate":0.1,"loss":[9,6,4,3]},{"learning_rate":1,"loss":[9,20,50,99]}]`.
        schema:
          type: string
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DiagnosisReport'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DiagnoseRequest'
            example:
              loss:
              - 1
              - 4
              - 16
              - 64
              - 256
              - NaN
              learning_rate: 1.5
          text/plain:
            schema:
              type: string
              description: 'A log as it is: CSV, JSON, JSON lines, console text, a notebook, or a TensorBoard event file.'
            example: |
              Epoch 1: loss = 0.9
              Epoch 2: loss = 0.6
              Epoch 3: loss = 0.4
              Epoch 4: loss = 0.3
    get:
      operationId: getDiagnose
      tags:
      - logs
      summary: What a real training log says about its rate
      description: Takes a list of losses, or a log file as it is, whatever the Content-Type. Reads the validation loss, accuracy, rate and gradient norm beside the loss, and says what to do and what else could draw the same curve. `logs` compares runs at several rates. CSV is the curve that was read.
      parameters:
      - name: loss
        in: query
        description: 'The loss at each step: numbers, and null or "NaN" where it is not finite. For example `[0.9,0.7,0.6,"NaN"]`.'
        schema:
          type: string
        example: '[1,4,16,64,256,"NaN"]'
      - name: log
        in: query
        description: |-
          In place of `loss`, the text of a log file. For example `Epoch 1: loss = 0.9
          Epoch 2: loss = 0.7
          `.
        schema:
          type: string
      - name: column
        in: query
        description: 'The series to judge, in any letter case; with no header, its number from 1. Default: the training loss. For example `val_loss`.'
        schema:
          type: string
      - name: learning_rate
        in: query
        description: The rate that the run used. With it the advice is in numbers, and growth gives an `estimate`. For example `0.1`.
        schema:
          type:
          - number
          - string
        example: 1.5
      - name: classes
        in: query
        description: How many classes the model tells apart. A cross-entropy at its logarithm is no better than a guess. For example `10`.
        schema:
          type: integer
      - name: run
        in: query
        description: 'Which of the file''s runs to judge, from 1. Default: the last, or of runs side by side the first. For example `1`.'
        schema:
          type: integer
      - name: logs
        in: query
        description: In place of one log, from 2 to 100 runs at different rates, to be compared. For example `[{"learning_rate":0.1,"loss":[9,6,4,3]},{"learning_rate":1,"loss":[9,20,50,99]}]`.
        schema:
          type: string
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DiagnosisReport'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /diagnose.{format}:
    post:
      operationId: postDiagnoseAs
      tags:
      - logs
      summary: 'What a real training log says about its rate: csv, text, svg'
      description: Takes a list of losses, or a log file as it is, whatever the Content-Type. Reads the validation loss, accuracy, rate and gradient norm beside the loss, and says what to do and what else could draw the same curve. `logs` compares runs at several rates. CSV is the curve that was read.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: 'The loss at each step: numbers, and null or "NaN" where it is not finite. For example `[0.9,0.7,0.6,"NaN"]`.'
        schema:
          type: string
      - name: log
        in: query
        description: |-
          In place of `loss`, the text of a log file. For example `Epoch 1: loss = 0.9
          Epoch 2: loss = 0.7
          `.
        schema:
          type: string
      - name: column
        in: query
        description: 'The series to judge, in any letter case; with no header, its number from 1. Default: the training loss. For example `val_loss`.'
        schema:
          type: string
      - name: learning_rate
        in: query
        description: The rate that the run used. With it the advice is in numbers, and growth gives an `estimate`. For example `0.1`.
        schema:
          type:
          - number
          - string
        example: 1.5
      - name: classes
        in: query
        description: How many classes the model tells apart. A cross-entropy at its logarithm is no better than a guess. For example `10`.
        schema:
          type: integer
      - name: run
        in: query
        description: 'Which of the file''s runs to judge, from 1. Default: the last, or of runs side by side the first. For example `1`.'
        schema:
          type: integer
      - name: logs
        in: query
        description: In place of one log, from 2 to 100 runs at different rates, to be compared. For example `[{"learning_rate":0.1,"loss":[9,6,4,3]},{"learning_rate":1,"loss":[9,20,50,99]}]`.
        schema:
          type: string
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DiagnoseRequest'
            example:
              loss:
              - 1
              - 4
              - 16
              - 64
              - 256
              - NaN
              learning_rate: 1.5
          text/plain:
            schema:
              type: string
              description: 'A log as it is: CSV, JSON, JSON lines, console text, a notebook, or a TensorBoard event file.'
            example: |
              Epoch 1: loss = 0.9
              Epoch 2: loss = 0.6
              Epoch 3: loss = 0.4
              Epoch 4: loss = 0.3
    get:
      operationId: getDiagnoseAs
      tags:
      - logs
      summary: 'What a real training log says about its rate: csv, text, svg'
      description: Takes a list of losses, or a log file as it is, whatever the Content-Type. Reads the validation loss, accuracy, rate and gradient norm beside the loss, and says what to do and what else could draw the same curve. `logs` compares runs at several rates. CSV is the curve that was read.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - text
          - svg
        example: csv
      - name: loss
        in: query
        description: 'The loss at each step: numbers, and null or "NaN" where it is not finite. For example `[0.9,0.7,0.6,"NaN"]`.'
        schema:
          type: string
        example: '[1,4,16,64,256,"NaN"]'
      - name: log
        in: query
        description: |-
          In place of `loss`, the text of a log file. For example `Epoch 1: loss = 0.9
          Epoch 2: loss = 0.7
          `.
        schema:
          type: string
      - name: column
        in: query
        description: 'The series to judge, in any letter case; with no header, its number from 1. Default: the training loss. For example `val_loss`.'
        schema:
          type: string
      - name: learning_rate
        in: query
        description: The rate that the run used. With it the advice is in numbers, and growth gives an `estimate`. For example `0.1`.
        schema:
          type:
          - number
          - string
        example: 1.5
      - name: classes
        in: query
        description: How many classes the model tells apart. A cross-entropy at its logarithm is no better than a guess. For example `10`.
        schema:
          type: integer
      - name: run
        in: query
        description: 'Which of the file''s runs to judge, from 1. Default: the last, or of runs side by side the first. For example `1`.'
        schema:
          type: integer
      - name: logs
        in: query
        description: In place of one log, from 2 to 100 runs at different rates, to be compared. For example `[{"learning_rate":0.1,"loss":[9,6,4,3]},{"learning_rate":1,"loss":[9,20,50,99]}]`.
        schema:
          type: string
      - name: theme
        in: query
        description: 'With `format=svg`, the colours. Default: `light`. For example `light`.'
        schema:
          type: string
          enum:
          - light
          - dark
      - name: width
        in: query
        description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side. For example `640`.'
        schema:
          type: integer
      - name: caption
        in: query
        description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: loss_scale
        in: query
        description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together. For example `linear`.'
        schema:
          type: string
          enum:
          - linear
          - log
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /explain:
    post:
      operationId: postExplain
      tags:
      - homework
      summary: A worked solution
      description: Works a problem step by step, in fractions, as text and LaTeX, with a reason for each step and a check at the end. `format=text` is Markdown.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.7
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 3
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: mathml
        in: query
        description: 'Whether to add `mathml` beside each `latex`, for a page to show as it is. Default: false. For example `true`.'
        schema:
          type: boolean
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Explanation'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExplainRequest'
            example:
              loss: w^2
              start: 1
              learning_rate: 0.7
              steps: 3
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getExplain
      tags:
      - homework
      summary: A worked solution
      description: Works a problem step by step, in fractions, as text and LaTeX, with a reason for each step and a check at the end. `format=text` is Markdown.
      parameters:
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: w^2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
        example: 1
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.7
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 3
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: mathml
        in: query
        description: 'Whether to add `mathml` beside each `latex`, for a page to show as it is. Default: false. For example `true`.'
        schema:
          type: boolean
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Explanation'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
  /explain.{format}:
    post:
      operationId: postExplainAs
      tags:
      - homework
      summary: 'A worked solution: text'
      description: Works a problem step by step, in fractions, as text and LaTeX, with a reason for each step and a check at the end. `format=text` is Markdown.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - text
        example: text
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.7
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 3
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: mathml
        in: query
        description: 'Whether to add `mathml` beside each `latex`, for a page to show as it is. Default: false. For example `true`.'
        schema:
          type: boolean
      - name: dataset
        in: query
        description: A built-in table. For example `moons`.
        schema:
          type: string
          enum:
          - xor
          - circle
          - moons
          - spiral
          - sine
      - name: rows
        in: query
        description: 'The rows of the `dataset`. Default: 200. For example `200`.'
        schema:
          type: integer
      - name: target
        in: query
        description: 'The file''s column to predict. Default: the last that can be one. For example `score`.'
        schema:
          type: string
      - name: features
        in: query
        description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        schema:
          type: string
      - name: intercept
        in: query
        description: 'Whether the model has an intercept. Default: true. For example `true`.'
        schema:
          type: boolean
      - name: reduction
        in: query
        description: 'How the rows'' losses are combined. Default: `mean`. For example `mean`.'
        schema:
          type: string
          enum:
          - mean
          - half_mean
          - sum
          - half_sum
      - name: scaling
        in: query
        description: 'How the features are scaled, after `degree`. Default: `none`. For example `min_max`.'
        schema:
          type: string
          enum:
          - none
          - min_max
          - standard
          - standard_sample
      - name: degree
        in: query
        description: 'Turns the one feature into its powers 1 to `degree`. Default: 1. For example `1`.'
        schema:
          type: integer
      - name: ridge
        in: query
        description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0. For example `0`.'
        schema:
          type:
          - number
          - string
      - name: missing
        in: query
        description: 'What to do with a row that lacks a value. Default: `refuse`. For example `refuse`.'
        schema:
          type: string
          enum:
          - refuse
          - drop
      - name: model
        in: query
        description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model. For example `a*exp(-b*x)`.'
        schema:
          type: string
      - name: error
        in: query
        description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`. For example `squared`.'
        schema:
          type: string
      - name: hidden
        in: query
        description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        schema:
          type: string
      - name: activation
        in: query
        description: 'For `network`, the hidden units'' function. Default: `tanh`. For example `tanh`.'
        schema:
          type: string
          enum:
          - tanh
          - relu
          - sigmoid
          - linear
      responses:
        '200':
          description: The answer.
          content:
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExplainRequest'
            example:
              loss: w^2
              start: 1
              learning_rate: 0.7
              steps: 3
          text/csv:
            schema:
              type: string
              description: A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.
            example: |
              hours,score
              1,52
              2,55
              3,61
              4,64
    get:
      operationId: getExplainAs
      tags:
      - homework
      summary: 'A worked solution: text'
      description: Works a problem step by step, in fractions, as text and LaTeX, with a reason for each step and a check at the end. `format=text` is Markdown.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - text
        example: text
      - name: loss
        in: query
        description: What is minimised. For example `w^2`.
        schema:
          type: string
        example: w^2
        required: true
      - name: constants
        in: query
        description: 'Names in the formula that are held fixed. Default: none. For example `{}`.'
        schema:
          type: string
      - name: start
        in: query
        description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own. For example `1`.'
        schema:
          type:
          - number
          - string
        example: 1
      - name: learning_rate
        in: query
        description: The learning rate, above zero. Required where one run is made. For example `0.3`.
        schema:
          type:
          - number
          - string
        example: 0.7
      - name: steps
        in: query
        description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000. For example `50`.'
        schema:
          type: integer
        example: 3
      - name: optimizer
        in: query
        description: 'The update rule. Default: `gd`. For example `gd`.'
        schema:
          type: string
      - name: convention
        in: query
        description: 'Whose defaults and whose form of the rule. Default: `pytorch`. For example `pytorch`.'
        schema:
          type: string
          enum:
          - pytorch
          - keras
          - optax
          - d2l
      - name: schedule
        in: query
        description: 'Changes the rate as the run goes. Default: none. For example `{"exponential":{"factor":0.999}}`.'
        schema:
          type: string
      - name: warmup
        in: query
        description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none. For example `10`.'
        schema:
          type: integer
      - name: clip
        in: query
        description: 'Limits the gradient before the rule. Default: none. For example `{"norm":1}`.'
        schema:
          type: string
      - name: line_search
        in: query
        description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none. For example `{"backtracking":{}}`.'
        schema:
          type: string
      - name: rate_scale
        in: query
        description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none. For example `{"w":0.5}`.'
        schema:
          type: string
      - name: precision
        in: query
        description: 'What numbers are stored as. Default: `float64`. For example `float64`.'
        schema:
          type: string
          enum:
          - float64
          - float32
      - name: guard
        in: query
        description: 'Halves the rate when the loss rises. Not with `noise`. Default: none. For example `halve_on_rise`.'
        schema:
          type: string
          enum:
          - halve_on_rise
      - name: noise
        in: query
        description: 'Makes the gradient noisy. Default: none. For example `{"gaussian":{"sigma":0.1}}`.'
        schema:
          type: string
      - name: seed
        in: query
        description: 'Chooses the noise. All runs of one request see the same draws. Default: 0. For example `0`.'
        schema:
          type: integer
      - name: stop
        in: query
        description: 'Ends the run early. Default: none. For example `{"measure":"gradient_norm","below":1e-6}`.'
        schema:
          type: string
      - name: max_points
        in: query
        description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001. For example `10001`.'
        schema:
          type: integer
      - name: mathml
        in: query
        description: 'Whether to add `mathml` beside each `latex`, for a page to show as it is. Default: false. For example `true`.'
        schema:
          type: boolean
      responses:
        '200':
          description: The answer.
          content:
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
  /grade:
    post:
      operationId: postGrade
      tags:
      - homework
      summary: Grade one student
      description: Works out each question's key, reads the answer as it was typed, names the mistake by replaying wrong methods, and gives credit for correct work after a slip. An answer that cannot be read is `ungradable`, not an error. `format=gradescope` is an autograder's results.json.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Grade'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              problem:
                loss: w^2
                start: 1
                learning_rate: 0.7
              questions:
              - id: a
                ask:
                  iterate:
                    step: 3
                answer: '0.064'
              - id: b
                ask: critical_rate
                answer: '1'
                points: 2
  /grade.{format}:
    post:
      operationId: postGradeAs
      tags:
      - homework
      summary: 'Grade one student: gradescope'
      description: Works out each question's key, reads the answer as it was typed, names the mistake by replaying wrong methods, and gives credit for correct work after a slip. An answer that cannot be read is `ungradable`, not an error. `format=gradescope` is an autograder's results.json.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - gradescope
        example: gradescope
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              problem:
                loss: w^2
                start: 1
                learning_rate: 0.7
              questions:
              - id: a
                ask:
                  iterate:
                    step: 3
                answer: '0.064'
              - id: b
                ask: critical_rate
                answer: '1'
                points: 2
  /grade/batch:
    post:
      operationId: postGradeBatch
      tags:
      - homework
      summary: Grade a class
      description: Grades every student as /grade would, with keys and wrong methods worked out once, and counts what the class misunderstood. `format=csv` is a gradebook.
      parameters:
      - name: problem
        in: query
        description: The problem that the questions share, with the fields of any other route's. Give `start` wherever a key depends on it, and a table's `reduction`. `symbols` lists positive constants that stay letters. For example `{"loss":"w^2","start":1,"learning_rate":0.7}`.
        schema:
          type: string
        example: '{"loss":"w^2","start":1,"learning_rate":0.7}'
      - name: questions
        in: query
        description: The questions, in order. For example `[{"ask":"critical_rate"}]`.
        schema:
          type: string
        example: '[{"id":"a","ask":{"iterate":{"step":3}}},{"id":"b","ask":"critical_rate","points":2}]'
      - name: exercise
        in: query
        description: In place of `problem` and `questions`, an exercise that /exercises gave out. For example `{"template":"case_d","secret":"a long random phrase","student":"s1"}`.
        schema:
          type: string
      - name: tolerance
        in: query
        description: 'For every question without its own. Default: 3 significant figures, and more where a step is too small for that. For example `{"significant":3}`.'
        schema:
          type: string
      - name: reveal
        in: query
        description: 'How much the results give away. Default: `hint`. For example `hint`.'
        schema:
          type: string
          enum:
          - score
          - hint
          - solution
      - name: follow_through
        in: query
        description: 'The share of its points that an answer earns by follow-through. Default: 1. For example `0.5`.'
        schema:
          type: number
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Batch'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeBatchRequest'
            example:
              problem:
                loss: w^2
                start: 1
                learning_rate: 0.7
              questions:
              - id: a
                ask:
                  iterate:
                    step: 3
              - id: b
                ask: critical_rate
                points: 2
              csv: |
                student,a,b
                s1,-0.064,1
                s2,0.064,1/2
          text/csv:
            schema:
              type: string
              description: A form's export, in place of `csv`. The query then holds the other fields, so over a network send an `exercise` and its secret as JSON instead.
            example: |
              student,a,b
              s1,-0.064,1
              s2,0.064,1/2
  /grade/batch.{format}:
    post:
      operationId: postGradeBatchAs
      tags:
      - homework
      summary: 'Grade a class: csv'
      description: Grades every student as /grade would, with keys and wrong methods worked out once, and counts what the class misunderstood. `format=csv` is a gradebook.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
        example: csv
      - name: problem
        in: query
        description: The problem that the questions share, with the fields of any other route's. Give `start` wherever a key depends on it, and a table's `reduction`. `symbols` lists positive constants that stay letters. For example `{"loss":"w^2","start":1,"learning_rate":0.7}`.
        schema:
          type: string
        example: '{"loss":"w^2","start":1,"learning_rate":0.7}'
      - name: questions
        in: query
        description: The questions, in order. For example `[{"ask":"critical_rate"}]`.
        schema:
          type: string
        example: '[{"id":"a","ask":{"iterate":{"step":3}}},{"id":"b","ask":"critical_rate","points":2}]'
      - name: exercise
        in: query
        description: In place of `problem` and `questions`, an exercise that /exercises gave out. For example `{"template":"case_d","secret":"a long random phrase","student":"s1"}`.
        schema:
          type: string
      - name: tolerance
        in: query
        description: 'For every question without its own. Default: 3 significant figures, and more where a step is too small for that. For example `{"significant":3}`.'
        schema:
          type: string
      - name: reveal
        in: query
        description: 'How much the results give away. Default: `hint`. For example `hint`.'
        schema:
          type: string
          enum:
          - score
          - hint
          - solution
      - name: follow_through
        in: query
        description: 'The share of its points that an answer earns by follow-through. Default: 1. For example `0.5`.'
        schema:
          type: number
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeBatchRequest'
            example:
              problem:
                loss: w^2
                start: 1
                learning_rate: 0.7
              questions:
              - id: a
                ask:
                  iterate:
                    step: 3
              - id: b
                ask: critical_rate
                points: 2
              csv: |
                student,a,b
                s1,-0.064,1
                s2,0.064,1/2
          text/csv:
            schema:
              type: string
              description: A form's export, in place of `csv`. The query then holds the other fields, so over a network send an `exercise` and its secret as JSON instead.
            example: |
              student,a,b
              s1,-0.064,1
              s2,0.064,1/2
  /exercises:
    post:
      operationId: postExercises
      tags:
      - homework
      summary: Each student's own numbers
      description: The same template, secret and student always give the same exercise, so /grade can draw it again and nothing is stored. The JSON is the teacher's copy, which /grade/batch takes as `handout`; `format=csv` and `format=html` are for the students. `format=moodle` and `format=qti` export a question bank, with keys.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Exercises'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExercisesRequest'
            example:
              template: case_d
              secret: a long random phrase
              students:
              - s1
              - s2
  /exercises.{format}:
    post:
      operationId: postExercisesAs
      tags:
      - homework
      summary: 'Each student''s own numbers: csv, html, moodle, qti'
      description: The same template, secret and student always give the same exercise, so /grade can draw it again and nothing is stored. The JSON is the teacher's copy, which /grade/batch takes as `handout`; `format=csv` and `format=html` are for the students. `format=moodle` and `format=qti` export a question bank, with keys.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
          - html
          - moodle
          - qti
        example: csv
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
            text/html:
              schema:
                type: string
            application/xml:
              schema:
                type: string
            application/zip:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExercisesRequest'
            example:
              template: case_d
              secret: a long random phrase
              students:
              - s1
              - s2
  /presets:
    post:
      operationId: postPresets
      tags:
      - service
      summary: Named losses and lessons
      description: Each lesson is a request to send to its route as it is.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presets'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      security: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PresetsRequest'
            example: {}
    get:
      operationId: getPresets
      tags:
      - service
      summary: Named losses and lessons
      description: Each lesson is a request to send to its route as it is.
      parameters: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presets'
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
      security: []
  /presets.{format}:
    post:
      operationId: postPresetsAs
      tags:
      - service
      summary: 'Named losses and lessons: csv'
      description: Each lesson is a request to send to its route as it is.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
        example: csv
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      security: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PresetsRequest'
            example: {}
    get:
      operationId: getPresetsAs
      tags:
      - service
      summary: 'Named losses and lessons: csv'
      description: Each lesson is a request to send to its route as it is.
      parameters:
      - name: format
        in: path
        required: true
        description: The form of the reply.
        schema:
          type: string
          enum:
          - csv
        example: csv
      responses:
        '200':
          description: The answer.
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/400'
        '401':
          $ref: '#/components/responses/401'
        '408':
          $ref: '#/components/responses/408'
        '413':
          $ref: '#/components/responses/413'
        '415':
          $ref: '#/components/responses/415'
        '422':
          $ref: '#/components/responses/422'
        '503':
          $ref: '#/components/responses/503'
        '504':
          $ref: '#/components/responses/504'
        '404':
          description: The route does not answer in this form.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
      security: []
  /health:
    get:
      operationId: getHealth
      tags:
      - service
      summary: Whether the server is up
      description: Whether the server is up.
      security: []
      responses:
        '200':
          description: Whether the server is up.
          content:
            application/json:
              schema:
                type: object
                required:
                - status
                properties:
                  status:
                    type: string
                    description: Always `ok`.
                    examples:
                    - ok
  /metrics:
    get:
      operationId: getMetrics
      tags:
      - service
      summary: Counts and times of requests, for Prometheus
      description: Counts and times of requests, for Prometheus.
      responses:
        '200':
          description: Counts and times of requests, for Prometheus.
          content:
            application/openmetrics-text:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/401'
  /openapi.yaml:
    get:
      operationId: getOpenapi
      tags:
      - service
      summary: This description
      description: This description.
      security: []
      responses:
        '200':
          description: This description.
          content:
            application/yaml:
              schema: {}
  /docs:
    get:
      operationId: getDocs
      tags:
      - service
      summary: This description as a page
      description: This description as a page.
      security: []
      responses:
        '200':
          description: This description as a page.
          content:
            text/html:
              schema:
                type: string
components:
  schemas:
    Action:
      type: string
      description: What to do next.
      enum:
      - keep
      - raise_rate
      - lower_rate
      - check_code
      - stop_early
      - set_rate
    Activation:
      type: string
      description: The function of every hidden unit.
      enum:
      - tanh
      - relu
      - sigmoid
      - linear
    Alternative:
      type: object
      description: Another cause that draws the same curve.
      required:
      - cause
      - test
      properties:
        cause:
          type: string
          description: What else may be going on.
        test:
          type: string
          description: The experiment that tells.
    Anneal:
      type: object
      description: A fall from the whole rate.
      properties:
        steps:
          type:
          - integer
          - 'null'
          description: 'The updates that it takes. Default: those of the run, after any warm-up.'
          examples:
          - 50
          minimum: 1
        final:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: 'The share of the rate that it ends at, and then keeps. Default: 0.'
          examples:
          - 0.1
        restart:
          type:
          - boolean
          - 'null'
          description: 'Whether it begins again every `steps`. Default: false.'
          examples:
          - false
    AnswerStatus:
      type: string
      description: |-
        `partial`: a table with some entries right. `follow_through`: wrong, but it follows from the student's own earlier
        answer. `ungradable`: it cannot be read. `unanswered`: it is missing or empty. `pending`: it waits
        for the teacher's mark.
      enum:
      - correct
      - incorrect
      - partial
      - follow_through
      - ungradable
      - unanswered
      - pending
    Ask:
      anyOf:
      - $ref: '#/components/schemas/AskName'
      - $ref: '#/components/schemas/AskIterate'
      - $ref: '#/components/schemas/AskGradient'
      - $ref: '#/components/schemas/AskLoss'
      - $ref: '#/components/schemas/AskTable'
      - $ref: '#/components/schemas/AskGradientFormula'
      - $ref: '#/components/schemas/AskIterateFormula'
      - $ref: '#/components/schemas/AskUpdateFormula'
      - $ref: '#/components/schemas/AskMultiplier'
      - $ref: '#/components/schemas/AskConditionNumber'
      - $ref: '#/components/schemas/AskMinimizer'
      - $ref: '#/components/schemas/AskCriticalRate'
      - $ref: '#/components/schemas/AskOneStepRate'
      - $ref: '#/components/schemas/AskBestRate'
      - $ref: '#/components/schemas/AskConvergentRange'
      - $ref: '#/components/schemas/AskBehavior'
      - $ref: '#/components/schemas/AskConverges'
      - $ref: '#/components/schemas/AskStepsTo'
      - $ref: '#/components/schemas/AskRateFor'
      - $ref: '#/components/schemas/AskRateReaching'
      - $ref: '#/components/schemas/AskStartReaching'
      - $ref: '#/components/schemas/AskRemedy'
      - $ref: '#/components/schemas/AskRateSearch'
      - $ref: '#/components/schemas/AskSafeRate'
      - $ref: '#/components/schemas/AskCurvature'
      - $ref: '#/components/schemas/AskHessian'
      - $ref: '#/components/schemas/AskStepSize'
      - $ref: '#/components/schemas/AskNumber'
      - $ref: '#/components/schemas/AskFormula'
      - $ref: '#/components/schemas/AskChoice'
      - $ref: '#/components/schemas/AskManual'
      description: 'What a question asks for: a name, or a name with settings.'
      examples:
      - critical_rate
      - iterate:
          step: 3
    AskBehavior:
      type: object
      required:
      - behavior
      properties:
        behavior:
          type: object
          description: 'What the run does: a behaviour, a case letter or everyday words.'
          additionalProperties: false
      additionalProperties: false
    AskBestRate:
      type: object
      required:
      - best_rate
      properties:
        best_rate:
          type: object
          description: The rate that converges fastest.
          additionalProperties: false
      additionalProperties: false
    AskChoice:
      type: object
      required:
      - choice
      properties:
        choice:
          type: object
          description: The letter or the text of the option in `key`, or of each one in a list.
          required:
          - options
          - key
          properties:
            options:
              type: array
              items:
                type: string
              description: Lettered from a.
              examples:
              - - yes
                - no
            key:
              anyOf:
              - $ref: '#/components/schemas/Json'
              description: The right answer.
              examples:
              - 2/3
          additionalProperties: false
      additionalProperties: false
    AskConditionNumber:
      type: object
      required:
      - condition_number
      properties:
        condition_number:
          type: object
          description: The largest curvature over the smallest above zero.
          additionalProperties: false
      additionalProperties: false
    AskConvergentRange:
      type: object
      required:
      - convergent_range
      properties:
        convergent_range:
          type: object
          description: The rates that converge, as an interval or an inequality.
          additionalProperties: false
      additionalProperties: false
    AskConverges:
      type: object
      required:
      - converges
      properties:
        converges:
          type: object
          description: Yes or no.
          additionalProperties: false
      additionalProperties: false
    AskCriticalRate:
      type: object
      required:
      - critical_rate
      properties:
        critical_rate:
          type: object
          description: The rate strictly below which runs converge.
          additionalProperties: false
      additionalProperties: false
    AskCurvature:
      type: object
      required:
      - curvature
      properties:
        curvature:
          type: object
          description: The largest curvature, L.
          additionalProperties: false
      additionalProperties: false
    AskFormula:
      type: object
      required:
      - formula
      properties:
        formula:
          type: object
          description: Any formula equal to `key`.
          required:
          - key
          properties:
            key:
              anyOf:
              - $ref: '#/components/schemas/Json'
              description: The right answer.
              examples:
              - 2/3
          additionalProperties: false
      additionalProperties: false
    AskGradient:
      type: object
      required:
      - gradient
      properties:
        gradient:
          type: object
          description: The gradient after `step` updates.
          required:
          - step
          properties:
            step:
              type: integer
              description: Updates made; 0 is the start.
              examples:
              - 2
              minimum: 0
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
            batch:
              type: boolean
              description: Under minibatches, false asks for the whole table's.
              examples:
              - false
          additionalProperties: false
      additionalProperties: false
    AskGradientFormula:
      type: object
      required:
      - gradient_formula
      properties:
        gradient_formula:
          type: object
          description: Any formula equal to the gradient.
          properties:
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
          additionalProperties: false
      additionalProperties: false
    AskHessian:
      type: object
      required:
      - hessian
      properties:
        hessian:
          type: object
          description: The Hessian after `step` updates, by rows.
          required:
          - step
          properties:
            step:
              type: integer
              description: Updates made; 0 is the start.
              examples:
              - 2
              minimum: 0
          additionalProperties: false
      additionalProperties: false
    AskIterate:
      type: object
      required:
      - iterate
      properties:
        iterate:
          type: object
          description: The parameters after `step` updates.
          required:
          - step
          properties:
            step:
              type: integer
              description: Updates made; 0 is the start.
              examples:
              - 2
              minimum: 0
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
          additionalProperties: false
      additionalProperties: false
    AskIterateFormula:
      type: object
      required:
      - iterate_formula
      properties:
        iterate_formula:
          type: object
          description: On a quadratic, any formula in t equal to the iterate.
          properties:
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
          additionalProperties: false
      additionalProperties: false
    AskLoss:
      type: object
      required:
      - loss
      properties:
        loss:
          type: object
          description: The loss after `step` updates.
          required:
          - step
          properties:
            step:
              type: integer
              description: Updates made; 0 is the start.
              examples:
              - 2
              minimum: 0
          additionalProperties: false
      additionalProperties: false
    AskManual:
      type: object
      required:
      - manual
      properties:
        manual:
          type: object
          description: Anything. It earns what `marks` gives it.
          additionalProperties: false
      additionalProperties: false
    AskMinimizer:
      type: object
      required:
      - minimizer
      properties:
        minimizer:
          type: object
          description: The parameters at the lowest point.
          properties:
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
            local:
              type: boolean
              description: Asks for the minimum downhill from the start.
              examples:
              - true
          additionalProperties: false
      additionalProperties: false
    AskMultiplier:
      type: object
      required:
      - multiplier
      properties:
        multiplier:
          type: object
          description: 1 − rate · curvature, in the steepest excited direction or along `parameter`.
          properties:
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
          additionalProperties: false
      additionalProperties: false
    AskName:
      type: string
      enum:
      - gradient_formula
      - iterate_formula
      - update_formula
      - multiplier
      - condition_number
      - minimizer
      - critical_rate
      - one_step_rate
      - best_rate
      - convergent_range
      - behavior
      - converges
      - remedy
      - rate_search
      - safe_rate
      - curvature
      - manual
    AskNumber:
      type: object
      required:
      - number
      properties:
        number:
          type: object
          description: The number, or the numbers, in `key`.
          required:
          - key
          properties:
            key:
              anyOf:
              - $ref: '#/components/schemas/Json'
              description: The right answer.
              examples:
              - 2/3
          additionalProperties: false
      additionalProperties: false
    AskOneStepRate:
      type: object
      required:
      - one_step_rate
      properties:
        one_step_rate:
          type: object
          description: The rate that lands on the minimum in one step.
          additionalProperties: false
      additionalProperties: false
    AskRateFor:
      type: object
      required:
      - rate_for
      properties:
        rate_for:
          type: object
          description: Any rate that gives `behavior`.
          required:
          - behavior
          properties:
            behavior:
              type: string
              description: A behaviour, a case letter or words for one.
              examples:
              - overshoot
          additionalProperties: false
      additionalProperties: false
    AskRateReaching:
      type: object
      required:
      - rate_reaching
      properties:
        rate_reaching:
          type: object
          description: Any rate whose run is at `target` after `step` updates.
          required:
          - step
          - target
          properties:
            step:
              type: integer
              description: Updates made; 0 is the start.
              examples:
              - 2
              minimum: 0
            target:
              anyOf:
              - $ref: '#/components/schemas/PerParameter'
              description: The point to reach.
              examples:
              - 0
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
          additionalProperties: false
      additionalProperties: false
    AskRateSearch:
      type: object
      required:
      - rate_search
      properties:
        rate_search:
          type: object
          description: Four or more rates, each 2 to 10 times the last, that span the safe rate.
          additionalProperties: false
      additionalProperties: false
    AskRemedy:
      type: object
      required:
      - remedy
      properties:
        remedy:
          type: object
          description: Whether to raise, lower or keep the rate.
          additionalProperties: false
      additionalProperties: false
    AskSafeRate:
      type: object
      required:
      - safe_rate
      properties:
        safe_rate:
          type: object
          description: The safe rate, as /stability-bound gives it.
          additionalProperties: false
      additionalProperties: false
    AskStartReaching:
      type: object
      required:
      - start_reaching
      properties:
        start_reaching:
          type: object
          description: Any start whose run is at `target` after `step` updates.
          required:
          - step
          - target
          properties:
            step:
              type: integer
              description: Updates made; 0 is the start.
              examples:
              - 2
              minimum: 0
            target:
              anyOf:
              - $ref: '#/components/schemas/PerParameter'
              description: The point to reach.
              examples:
              - 0
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
          additionalProperties: false
      additionalProperties: false
    AskStepSize:
      type: object
      required:
      - step_size
      properties:
        step_size:
          type: object
          description: The rate of update number `step`, after a schedule or a line search.
          required:
          - step
          properties:
            step:
              type: integer
              description: Updates made; 0 is the start.
              examples:
              - 2
              minimum: 0
          additionalProperties: false
      additionalProperties: false
    AskStepsTo:
      type: object
      required:
      - steps_to
      properties:
        steps_to:
          type: object
          description: The first step at which `measure` is strictly below `below`.
          required:
          - measure
          - below
          properties:
            measure:
              anyOf:
              - $ref: '#/components/schemas/Measure'
              description: What is measured.
              examples:
              - distance
            below:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: The value to get below.
              examples:
              - 0.01
          additionalProperties: false
      additionalProperties: false
    AskTable:
      type: object
      required:
      - table
      properties:
        table:
          type: object
          description: The iterates 1 to `steps`, with credit for each.
          required:
          - steps
          properties:
            steps:
              type: integer
              description: Entries in the table.
              examples:
              - 3
              minimum: 1
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
          additionalProperties: false
      additionalProperties: false
    AskUpdateFormula:
      type: object
      required:
      - update_formula
      properties:
        update_formula:
          type: object
          description: Any formula in the parameters and the rate equal to the next iterate.
          properties:
            parameter:
              type: string
              description: Asks about this parameter alone.
              examples:
              - w
          additionalProperties: false
      additionalProperties: false
    Basis:
      type: string
      description: '`exact`: decided in fractions. `numeric`: by a closed form in doubles, where 1e-12 from a boundary is on it. `observed`: by running on until the matter is settled.'
      enum:
      - exact
      - numeric
      - observed
    Batch:
      type: object
      description: A class's results.
      required:
      - students
      - questions
      properties:
        students:
          type: array
          items:
            $ref: '#/components/schemas/Grade'
          description: Each student's, in the order given.
        questions:
          type: array
          items:
            $ref: '#/components/schemas/Tally'
          description: What the class misunderstood.
        absent:
          type:
          - array
          - 'null'
          items:
            type: string
          description: With a `handout`, the students who sent nothing.
        review:
          type: array
          items:
            $ref: '#/components/schemas/Review'
          description: The students whose marks need a look.
        notes:
          type: array
          items:
            type: string
          description: What was left out or assumed.
    Behavior:
      type: string
      description: What a rate does. The last five come only from watching a run.
      enum:
      - stationary
      - unbounded
      - tiny
      - sweet_spot
      - one_step
      - overshoot
      - edge
      - divergent
      - cycle
      - irregular
      - undefined
      - stuck
      - undetermined
    Bound:
      type: object
      description: Which rates converge. What does not apply is null.
      required:
      - scope
      - parameter_names
      - summary
      properties:
        critical_rate:
          type:
          - number
          - 'null'
          format: double
          description: Rates strictly below it converge.
        full_batch_critical_rate:
          type:
          - number
          - 'null'
          format: double
          description: With minibatches, the critical rate of the whole table's gradient.
        scope:
          $ref: '#/components/schemas/Scope'
          description: Where that holds.
          examples:
          - global
        safe_rate:
          type:
          - number
          - 'null'
          format: double
          description: Half the critical rate, or less if that does not work from the start.
        highest_rate:
          type:
          - number
          - 'null'
          format: double
          description: The highest rate that works from the start, with `significant` figures.
        best_rate:
          type:
          - number
          - 'null'
          format: double
          description: 'For `gd`, the fastest rate: 2/(L + μ), or less if that does not work from the start.'
        best_contraction:
          type:
          - number
          - 'null'
          format: double
          description: 'The share of the distance that each step then leaves: (κ − 1)/(κ + 1).'
        one_step_rate:
          type:
          - number
          - 'null'
          format: double
          description: 'For `gd`, the rate that lands in one step: 1/L, where L = μ.'
        tuned:
          oneOf:
          - $ref: '#/components/schemas/Tuned'
          - type: 'null'
          description: On a quadratic, the best settings of the rules with momentum.
        curvature:
          oneOf:
          - $ref: '#/components/schemas/Curvature'
          - type: 'null'
          description: The curvatures that the bound rests on.
        condition_number:
          type:
          - number
          - 'null'
          format: double
          description: κ = L/μ.
        rank:
          type:
          - integer
          - 'null'
          description: The number of directions that are not flat.
          minimum: 0
        parameter_names:
          type: array
          items:
            type: string
          description: The parameters, as they were understood.
        minimum:
          oneOf:
          - $ref: '#/components/schemas/Point'
          - type: 'null'
          description: The minimum; of many, the nearest to the start.
        exact:
          oneOf:
          - $ref: '#/components/schemas/ExactRates'
          - type: 'null'
          description: Where fractions decide, the rates as fractions.
        scaled:
          oneOf:
          - $ref: '#/components/schemas/Scaled'
          - type: 'null'
          description: For a table that is not scaled, what scaling would give.
        observed_critical_rate:
          type:
          - number
          - 'null'
          format: double
          description: Where no closed form holds, the lowest rate at which the run from the start diverges or becomes undefined, to three figures.
        zones:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Zone'
          description: 'The ranges of rates that share a behaviour, ascending: by the closed form, or else by runs from the start.'
        summary:
          type: string
          description: The result, in a sentence or two.
        notes:
          type: array
          items:
            type: string
          description: What of the request the bound leaves out, and what was assumed about a table.
    Bowl:
      type: object
      description: ½ Σ λᵢ(wᵢ − mᵢ)².
      required:
      - curvature
      properties:
        curvature:
          $ref: '#/components/schemas/PerParameter'
          description: 'λ: one number, or one for each parameter.'
          examples:
          - - 1
            - 20
        minimum:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'm. Default: 0.'
          examples:
          - 0
    Case:
      type: string
      description: 'A: tiny. B: sweet spot. C: one step. D: overshoot. E: edge. F: divergent. G: stationary. H: B, D or E with curvatures a factor of 10 or more apart.'
      enum:
      - A
      - B
      - C
      - D
      - E
      - F
      - G
      - H
    Cells:
      type: array
      items:
        anyOf:
        - type:
          - number
          - string
          - boolean
          - 'null'
        - type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Real'
            - type: 'null'
      description: An entry for each row of a table. Null is a missing value.
    Chart:
      type: string
      description: |-
        `path`: on the loss's curve, or on its contours. `parameters` and `loss`: against the step.
        `sharpness`: the largest curvature, against the most that the rule can bear at its rate.
        `fit`: a table's rows, with the model's curve or decision boundary.
      enum:
      - path
      - parameters
      - loss
      - sharpness
      - fit
    Checkpoint:
      type: object
      description: A run that can go on. Send it back whole as `resume`, with the same problem.
      required:
      - version
      - step
      - problem
      - state
      properties:
        version:
          type: integer
          format: int32
          description: Of this format.
          examples:
          - 1
          minimum: 0
        step:
          type: integer
          description: The updates made so far.
          examples:
          - 50
          minimum: 0
        problem:
          type: string
          description: A digest of the problem that it belongs to.
          examples:
          - Sx9kQ2VfJ1o
        state:
          type: string
          description: The point, the rule's memory and the noise's place, with a checksum.
          examples:
          - AAAAAAAA8D8
    Classification:
      allOf:
      - $ref: '#/components/schemas/Verdict'
        description: The verdict.
      - type: object
        required:
        - parameter_names
        properties:
          parameter_names:
            type: array
            items:
              type: string
            description: The parameters, as they were understood.
          notes:
            type: array
            items:
              type: string
            description: What was left out of a table, or assumed about it.
      description: What a rate does.
    ClassifyRequest:
      type: object
      description: A request to /classify.
      required:
      - loss
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        theme:
          oneOf:
          - $ref: '#/components/schemas/Theme'
          - type: 'null'
          description: 'With `format=svg`, the colours. Default: `light`.'
          examples:
          - light
        width:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.'
          examples:
          - 640
          maximum: 2400
          minimum: 280
        caption:
          type:
          - boolean
          - 'null'
          description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.'
          examples:
          - true
        loss_scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together.'
          examples:
          - linear
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Clip:
      oneOf:
      - $ref: '#/components/schemas/ClipNorm'
      - $ref: '#/components/schemas/ClipValue'
      description: A limit on the gradient, applied before the rule.
    ClipNorm:
      type: object
      description: The whole gradient is scaled down to at most this length.
      required:
      - norm
      properties:
        norm:
          $ref: '#/components/schemas/Real'
          description: The whole gradient is scaled down to at most this length.
          examples:
          - 0.1
    ClipValue:
      type: object
      description: Each entry is cut to at most this size.
      required:
      - value
      properties:
        value:
          $ref: '#/components/schemas/Real'
          description: Each entry is cut to at most this size.
          examples:
          - 0.1
    Code:
      type: string
      description: The kind of failure, for programs to match on.
      enum:
      - malformed_json
      - missing_field
      - unknown_field
      - invalid_value
      - formula_syntax
      - dimension_mismatch
      - ambiguous
      - bad_table
      - unsupported
      - over_limit
      - too_large
      - not_found
      - method_not_allowed
      - unauthorized
      - timeout
      - overloaded
      - internal
    CompareRequest:
      type: object
      description: A request to /compare.
      required:
      - loss
      - runs
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        runs:
          type: array
          items:
            $ref: '#/components/schemas/Variation'
          description: The variations of the problem.
          minItems: 1
          examples:
          - - label: plain
            - label: heavy
              optimizer: momentum
        tune:
          type:
          - boolean
          - 'null'
          description: 'Whether to give each run its own best rate first, for a fair race. Default: false.'
          examples:
          - false
        verdict:
          type:
          - boolean
          - 'null'
          description: 'Whether to judge each rate. False leaves the verdicts out, with their cost. Default: true.'
          examples:
          - true
        record:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Quantity'
          description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100.'
          examples:
          - - parameters
            - loss
            - gradient_norm
        theme:
          oneOf:
          - $ref: '#/components/schemas/Theme'
          - type: 'null'
          description: 'With `format=svg`, the colours. Default: `light`.'
          examples:
          - light
        width:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.'
          examples:
          - 640
          maximum: 2400
          minimum: 280
        caption:
          type:
          - boolean
          - 'null'
          description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.'
          examples:
          - true
        loss_scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together.'
          examples:
          - linear
        chart:
          oneOf:
          - $ref: '#/components/schemas/Chart'
          - type: 'null'
          description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side.'
          examples:
          - path
        until:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation.'
          examples:
          - 3
          minimum: 0
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Compared:
      type: object
      description: One of the runs of `logs`.
      required:
      - learning_rate
      - diagnosis
      - action
      properties:
        learning_rate:
          type: number
          format: double
          description: The rate that it used.
        diagnosis:
          $ref: '#/components/schemas/Diagnosis'
          description: What its loss is doing.
          examples:
          - converged
        action:
          $ref: '#/components/schemas/Action'
          description: What its log alone advises.
          examples:
          - keep
        final_loss:
          type:
          - number
          - 'null'
          format: double
          description: Its loss where the shortest run that trains ends, with the noise taken out; null if that is not finite.
    ComparedRun:
      type: object
      description: One run of a comparison.
      required:
      - label
      - learning_rate
      - series
      - outcome
      properties:
        label:
          type: string
          description: Its name.
        learning_rate:
          type: number
          format: double
          description: Its rate, as given or as tuned.
        series:
          $ref: '#/components/schemas/Series'
          description: The points that it visited.
        outcome:
          $ref: '#/components/schemas/Outcome'
          description: What it did.
        verdict:
          oneOf:
          - $ref: '#/components/schemas/Verdict'
          - type: 'null'
          description: What its rate does, unless that was not wanted.
    Comparison:
      type: object
      description: Runs side by side.
      required:
      - runs
      - ranking
      properties:
        runs:
          type: array
          items:
            $ref: '#/components/schemas/ComparedRun'
          description: The runs, in the order asked.
        ranking:
          type: array
          items:
            type: string
          description: 'Their labels from best to worst: by final loss, tied runs by who got there sooner, and failed runs last.'
        notes:
          type: array
          items:
            type: string
          description: What was left out of a table, or assumed about it.
    Contour:
      type: object
      description: Where the loss has one value.
      required:
      - level
      - lines
      properties:
        level:
          type: number
          format: double
          description: The value.
        lines:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type: number
                format: double
          description: Each line is a list of points [x, y]. A closed line ends on its first point.
    Convention:
      type: string
      description: Whose defaults and whose form of each rule to use.
      enum:
      - pytorch
      - keras
      - optax
      - d2l
    Curvature:
      type: object
      description: The Hessian's eigenvalues.
      required:
      - all
      properties:
        min:
          type:
          - number
          - 'null'
          format: double
          description: μ, the smallest above zero.
        max:
          type:
          - number
          - 'null'
          format: double
          description: L, the largest above zero.
        all:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: All of them, ascending.
    Curve:
      type: object
      description: A run's loss against its step.
      required:
      - step
      - loss
      properties:
        step:
          type: array
          items:
            type: integer
            minimum: 0
          description: The steps that were kept.
        loss:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: The loss at each; null where it is not finite.
    Dataset:
      type: string
      description: '`sine` has the feature `x` and a number to predict. The others have `x1`, `x2` and the labels 0 and 1.'
      enum:
      - xor
      - circle
      - moons
      - spiral
      - sine
    Derivatives:
      type: object
      description: A loss's derivatives at a point. A number that is not finite is null.
      required:
      - at
      - loss
      - gradient
      - hessian
      properties:
        at:
          type: object
          description: The point, by name.
          additionalProperties:
            type: number
            format: double
          propertyNames:
            type: string
        loss:
          type:
          - number
          - 'null'
          format: double
          description: The loss there.
        gradient:
          type: object
          description: The gradient, by name.
          additionalProperties:
            type:
            - number
            - 'null'
            format: double
          propertyNames:
            type: string
        hessian:
          type: array
          items:
            type: array
            items:
              type:
              - number
              - 'null'
              format: double
          description: The second derivatives, in the same order.
        formulas:
          type:
          - object
          - 'null'
          description: For a formula, each partial derivative as a formula.
          additionalProperties:
            type: string
          propertyNames:
            type: string
        check:
          oneOf:
          - $ref: '#/components/schemas/GradientCheck'
          - type: 'null'
          description: If a gradient was claimed.
        notes:
          type: array
          items:
            type: string
          description: What was left out, or assumed about a table.
    DiagnoseRequest:
      type: object
      description: A request to /diagnose.
      required: []
      properties:
        loss:
          type:
          - array
          - 'null'
          items: {}
          description: 'The loss at each step: numbers, and null or "NaN" where it is not finite.'
          examples:
          - - 0.9
            - 0.7
            - 0.6
            - NaN
        log:
          type:
          - string
          - 'null'
          description: In place of `loss`, the text of a log file.
          examples:
          - |
            Epoch 1: loss = 0.9
            Epoch 2: loss = 0.7
        column:
          type:
          - string
          - 'null'
          description: 'The series to judge, in any letter case; with no header, its number from 1. Default: the training loss.'
          examples:
          - val_loss
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The rate that the run used. With it the advice is in numbers, and growth gives an `estimate`.
          examples:
          - 0.1
        classes:
          type:
          - integer
          - 'null'
          format: int32
          description: How many classes the model tells apart. A cross-entropy at its logarithm is no better than a guess.
          examples:
          - 10
          minimum: 2
        run:
          type:
          - integer
          - 'null'
          description: 'Which of the file''s runs to judge, from 1. Default: the last, or of runs side by side the first.'
          examples:
          - 1
          minimum: 1
        logs:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/RateLog'
          description: In place of one log, from 2 to 100 runs at different rates, to be compared.
          examples:
          - - learning_rate: 0.1
              loss:
              - 9
              - 6
              - 4
              - 3
            - learning_rate: 1
              loss:
              - 9
              - 20
              - 50
              - 99
        theme:
          oneOf:
          - $ref: '#/components/schemas/Theme'
          - type: 'null'
          description: 'With `format=svg`, the colours. Default: `light`.'
          examples:
          - light
        width:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.'
          examples:
          - 640
          maximum: 2400
          minimum: 280
        caption:
          type:
          - boolean
          - 'null'
          description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.'
          examples:
          - true
        loss_scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together.'
          examples:
          - linear
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Diagnosis:
      type: string
      description: What the loss is doing.
      enum:
      - converged
      - falling
      - slow
      - oscillating
      - diverging
      - sudden_nan
      - flat
      - overfitting
      - collapsed
      - range_test
      - undetermined
    DiagnosisReport:
      type: object
      description: What a training log shows.
      required:
      - diagnosis
      - action
      - summary
      - logs
      - other_columns
      - points
      - spikes
      - runs
      - run
      - alternatives
      - notes
      properties:
        diagnosis:
          $ref: '#/components/schemas/Diagnosis'
          description: What the loss is doing.
          examples:
          - converged
        action:
          $ref: '#/components/schemas/Action'
          description: What to do next.
          examples:
          - keep
        summary:
          type: string
          description: The diagnosis and the action in plain sentences, with this log's numbers.
        suggested_rate:
          type:
          - number
          - 'null'
          format: double
          description: The rate to try next, where the action is about the rate and the request or the log gives one.
        rates_to_try:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: 'Where the log cannot tell a low rate from a high one: a lower and a higher rate, to be compared with `logs`.'
          maxItems: 2
          minItems: 2
        best_rate:
          type:
          - number
          - 'null'
          format: double
          description: For `logs`, the rate whose run ends lowest; null if none trains. The other fields are then about that run.
        logs:
          type: array
          items:
            $ref: '#/components/schemas/Compared'
          description: For `logs`, each run's result, in the order of the request.
        column:
          type:
          - string
          - 'null'
          description: The series that was judged; null for numbers with no name.
        other_columns:
          type: array
          items:
            type: string
          description: The log's other losses, any of which `column` can ask for.
        points:
          type: integer
          description: How many losses were read, NaN and infinity included.
          minimum: 0
        first:
          type:
          - number
          - 'null'
          format: double
          description: The first loss; null if it is not finite.
        lowest:
          type:
          - number
          - 'null'
          format: double
          description: The lowest finite loss.
        last:
          type:
          - number
          - 'null'
          format: double
          description: The last loss; null if it is not finite.
        validation:
          oneOf:
          - $ref: '#/components/schemas/Validation'
          - type: 'null'
          description: The loss on held-out data, if the log has one.
        spikes:
          type: array
          items:
            type: number
            format: double
          description: The steps of jumps that the run recovered from, up to 100.
        runs:
          type: integer
          description: How many runs the file holds.
          minimum: 0
        run:
          type: integer
          description: Which of them was judged, from 1.
          minimum: 0
        estimate:
          oneOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
          description: For geometric growth at a known rate, the curvature that would cause it.
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Alternative'
          description: Other causes that give this curve, the likeliest first.
        notes:
          type: array
          items:
            type: string
          description: What was left out or assumed, in sentences.
    Estimate:
      type: object
      description: The steepest direction, as plain gradient descent on a quadratic would have to be to grow this way.
      required:
      - multiplier
      - curvature
      - critical_rate
      properties:
        multiplier:
          type: number
          format: double
          description: What each step multiplies the distance to the minimum by. The loss grows by its square.
        curvature:
          type: number
          format: double
          description: The curvature λ, from multiplier = 1 − ηλ.
        critical_rate:
          type: number
          format: double
          description: Rates below 2/λ would converge.
    ExactRates:
      type: object
      description: The rates as fractions.
      properties:
        critical_rate:
          type:
          - string
          - 'null'
          description: The critical rate.
        safe_rate:
          type:
          - string
          - 'null'
          description: The safe rate.
        best_rate:
          type:
          - string
          - 'null'
          description: The best rate.
        one_step_rate:
          type:
          - string
          - 'null'
          description: The one-step rate.
    Exercise:
      type: object
      description: One student's exercise. It holds no key but those that the teacher wrote into the template.
      required:
      - student
      - statement
      - questions
      properties:
        student:
          type: string
          description: Whose it is. With `count`, the id that draws it.
        statement:
          type: string
          description: The problem in words.
        problem:
          type:
          - object
          - 'null'
          description: The problem, as every route takes it.
          additionalProperties: true
        questions:
          type: array
          items:
            type: object
            additionalProperties: true
          description: The questions as /grade takes them, each with its `id` and its `prompt`.
    ExerciseRequest:
      type: object
      description: Names an exercise, or in a batch each student's.
      required:
      - template
      - secret
      properties:
        template:
          $ref: '#/components/schemas/TemplateOrName'
          description: The template that the exercise was drawn from.
          examples:
          - case_d
        secret:
          type: string
          description: The secret that it was drawn with.
          examples:
          - a long random phrase
        student:
          type:
          - string
          - 'null'
          description: Whose it is. Left out in a batch.
          examples:
          - s1
    Exercises:
      type: object
      description: Exercises from one template.
      required:
      - exercises
      properties:
        exercises:
          type: array
          items:
            $ref: '#/components/schemas/Exercise'
          description: One for each student, in order.
    ExercisesRequest:
      type: object
      description: A request to /exercises.
      required:
      - template
      properties:
        template:
          $ref: '#/components/schemas/TemplateOrName'
          description: A built-in template's name, or a template of your own.
          examples:
          - case_d
        secret:
          type:
          - string
          - 'null'
          description: 'Decides who gets which numbers. Keep it: grading needs it. With `count` it may be left out.'
          examples:
          - a long random phrase
        students:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The students' ids.
          examples:
          - - s1
            - s2
        count:
          type:
          - integer
          - 'null'
          description: In place of `students`, so many exercises, all different if the template has enough.
          examples:
          - 20
          minimum: 1
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    ExplainRequest:
      type: object
      description: A request to /explain.
      required:
      - loss
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        mathml:
          type:
          - boolean
          - 'null'
          description: 'Whether to add `mathml` beside each `latex`, for a page to show as it is. Default: false.'
          examples:
          - true
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Explanation:
      type: object
      description: A problem, worked step by step.
      required:
      - steps
      - check
      - verdict
      properties:
        steps:
          type: array
          items:
            $ref: '#/components/schemas/SolutionStep'
          description: The steps, in order.
        check:
          $ref: '#/components/schemas/SolutionCheck'
          description: The result, checked a second way.
        verdict:
          $ref: '#/components/schemas/Verdict'
          description: What the rate does.
        notes:
          type: array
          items:
            type: string
          description: What was left out of a table, or assumed about it.
    Formula:
      type: string
      description: A formula, in plain text or LaTeX.
      examples:
      - x^2/2
    FormulaLoss:
      type: object
      description: A formula with its variables declared.
      required:
      - text
      properties:
        text:
          $ref: '#/components/schemas/Formula'
          description: The formula.
          examples:
          - (2m + b - 5)^2
        variables:
          type:
          - array
          - 'null'
          items:
            type: string
            examples:
            - - m
              - b
          description: Its variables, in order.
    Grade:
      type: object
      description: One student's results.
      required:
      - score
      - earned
      - possible
      - results
      properties:
        student:
          type:
          - string
          - 'null'
          description: In a batch, whose they are.
        score:
          type: number
          format: double
          description: '`earned` over `possible`, or 0 if no question has points.'
        earned:
          type: number
          format: double
          description: The points earned.
        possible:
          type: number
          format: double
          description: The points of all the questions.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Graded'
          description: One for each question, in order.
        notes:
          type: array
          items:
            type: string
          description: What was left out or assumed.
    GradeBatchRequest:
      type: object
      description: A request to /grade/batch.
      required: []
      properties:
        problem:
          type:
          - object
          - 'null'
          description: The problem that the questions share, with the fields of any other route's. Give `start` wherever a key depends on it, and a table's `reduction`. `symbols` lists positive constants that stay letters.
          examples:
          - loss: w^2
            start: 1
            learning_rate: 0.7
          additionalProperties: true
        questions:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/QuestionRequest'
          description: The questions, in order.
          examples:
          - - ask: critical_rate
        exercise:
          oneOf:
          - $ref: '#/components/schemas/ExerciseRequest'
          - type: 'null'
          description: In place of `problem` and `questions`, an exercise that /exercises gave out.
          examples:
          - template: case_d
            secret: a long random phrase
            student: s1
        tolerance:
          oneOf:
          - $ref: '#/components/schemas/Tolerance'
          - type: 'null'
          description: 'For every question without its own. Default: 3 significant figures, and more where a step is too small for that.'
          examples:
          - significant: 3
        reveal:
          oneOf:
          - $ref: '#/components/schemas/Reveal'
          - type: 'null'
          description: 'How much the results give away. Default: `hint`.'
          examples:
          - hint
        follow_through:
          type:
          - number
          - 'null'
          format: double
          description: 'The share of its points that an answer earns by follow-through. Default: 1.'
          examples:
          - 0.5
          maximum: 1
          minimum: 0
        submissions:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/SubmissionRequest'
          description: Each student's answers.
          examples:
          - - student: s1
              answers:
                '1': '0.5'
        csv:
          type:
          - string
          - 'null'
          description: 'A form''s export: a column of students, and one for each question.'
          examples:
          - |
            student,1
            s1,0.5
        student_column:
          type:
          - string
          - 'null'
          description: 'The column of `csv` that holds the student. Default: the one with the handout''s ids; else the first, unless it holds timestamps or row numbers.'
          examples:
          - student
        columns:
          type:
          - object
          - 'null'
          description: Headers of `csv` by the questions' ids, where they neither start with the id nor are the prompt.
          examples:
          - '1': The critical rate
          additionalProperties: true
        handout:
          type:
          - object
          - 'null'
          description: In place of `problem` and `questions` or `exercise`, the JSON reply of /exercises. It is also the roster.
          examples:
          - exercises:
            - student: s1
              problem:
                loss: w^2
              questions:
              - ask: critical_rate
          additionalProperties: true
        resubmissions:
          oneOf:
          - $ref: '#/components/schemas/Resubmissions'
          - type: 'null'
          description: 'Which of a student''s submissions are graded. Default: `all`.'
          examples:
          - latest
        marks:
          type:
          - object
          - 'null'
          description: The teacher's own points, by student and by the question's id.
          examples:
          - s1:
              '1': 0.5
          additionalProperties: true
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    GradeRequest:
      type: object
      description: A request to /grade.
      required: []
      properties:
        problem:
          type:
          - object
          - 'null'
          description: The problem that the questions share, with the fields of any other route's. Give `start` wherever a key depends on it, and a table's `reduction`. `symbols` lists positive constants that stay letters.
          examples:
          - loss: w^2
            start: 1
            learning_rate: 0.7
          additionalProperties: true
        questions:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/QuestionRequest'
          description: The questions, in order.
          examples:
          - - ask: critical_rate
        exercise:
          oneOf:
          - $ref: '#/components/schemas/ExerciseRequest'
          - type: 'null'
          description: In place of `problem` and `questions`, an exercise that /exercises gave out.
          examples:
          - template: case_d
            secret: a long random phrase
            student: s1
        tolerance:
          oneOf:
          - $ref: '#/components/schemas/Tolerance'
          - type: 'null'
          description: 'For every question without its own. Default: 3 significant figures, and more where a step is too small for that.'
          examples:
          - significant: 3
        reveal:
          oneOf:
          - $ref: '#/components/schemas/Reveal'
          - type: 'null'
          description: 'How much the results give away. Default: `hint`.'
          examples:
          - hint
        follow_through:
          type:
          - number
          - 'null'
          format: double
          description: 'The share of its points that an answer earns by follow-through. Default: 1.'
          examples:
          - 0.5
          maximum: 1
          minimum: 0
        answers:
          type:
          - object
          - 'null'
          description: The answers, by their questions' ids.
          examples:
          - '1': '0.5'
          additionalProperties: true
        marks:
          type:
          - object
          - 'null'
          description: 'The teacher''s own points, by the questions'' ids: for a `manual` question, or in place of any other''s.'
          examples:
          - '1': 0.5
          additionalProperties: true
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Graded:
      type: object
      description: One question's result.
      required:
      - id
      - status
      - earned
      - possible
      properties:
        id:
          type: string
          description: The question's id.
        status:
          $ref: '#/components/schemas/AnswerStatus'
          description: How the answer fared.
          examples:
          - correct
        earned:
          type: number
          format: double
          description: The points earned.
        possible:
          type: number
          format: double
          description: The question's points.
        mistakes:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mistake'
          description: 'Every wrong method that gives this answer. Not with `reveal: score`.'
          examples:
          - - ascent
        feedback:
          type:
          - string
          - 'null'
          description: What to look at, or how to write the answer.
        expected:
          type:
          - string
          - 'null'
          description: 'With `reveal: solution`, a right answer.'
        solution:
          oneOf:
          - $ref: '#/components/schemas/Solution'
          - type: 'null'
          description: 'With `reveal: solution`, the working.'
        blind_to:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mistake'
          description: 'With `reveal: solution`, the mistakes that would also give the right answer.'
          examples:
          - - ascent
    GradientCheck:
      type: object
      description: How a claimed gradient compares with the true one.
      required:
      - agrees
      - summary
      properties:
        agrees:
          type: boolean
          description: Whether it is the gradient. A number may be rounded to three figures or more.
        factor:
          type:
          - number
          - 'null'
          format: double
          description: What the truth must be multiplied by to give the claim, if one number does it and it is not 1.
        summary:
          type: string
          description: The result, in a sentence.
    GradientRequest:
      type: object
      description: A request to /gradient.
      required:
      - loss
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        at:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'The point. Default: the start.'
          examples:
          - 3
        claimed:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'A gradient to check: numbers, or formulas in the parameters.'
          examples:
          - 2w
        theme:
          oneOf:
          - $ref: '#/components/schemas/Theme'
          - type: 'null'
          description: 'With `format=svg`, the colours. Default: `light`.'
          examples:
          - light
        width:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.'
          examples:
          - 640
          maximum: 2400
          minimum: 280
        caption:
          type:
          - boolean
          - 'null'
          description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.'
          examples:
          - true
        loss_scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together.'
          examples:
          - linear
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Guard:
      type: string
      description: '`halve_on_rise` undoes an update that raises the loss, and makes it again at half the rate, which then stays.'
      enum:
      - halve_on_rise
    Heights:
      anyOf:
      - type: array
        items:
          type:
          - number
          - 'null'
      - type: array
        items:
          type: array
          items:
            type:
            - number
            - 'null'
      description: A list along x, or a row for each y. A loss that is not finite is null.
    Json:
      description: Any JSON value.
    Landscape:
      type: object
      description: The loss over a window, with the other parameters at the start.
      required:
      - x
      - loss
      properties:
        x:
          $ref: '#/components/schemas/Side'
          description: The columns.
        y:
          oneOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: The rows, in two dimensions.
        loss:
          $ref: '#/components/schemas/Heights'
          description: The loss.
        contours:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Contour'
          description: Lines of equal loss, in two dimensions.
        notes:
          type: array
          items:
            type: string
          description: What was left out of a table, or assumed about it.
    LandscapeRequest:
      type: object
      description: A request to /landscape.
      required:
      - loss
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        x:
          oneOf:
          - $ref: '#/components/schemas/WindowRequest'
          - type: 'null'
          description: The parameter along a row.
          examples:
          - from: -2
            to: 2
            count: 21
        y:
          oneOf:
          - $ref: '#/components/schemas/WindowRequest'
          - type: 'null'
          description: The parameter from row to row.
          examples:
          - count: 21
        theme:
          oneOf:
          - $ref: '#/components/schemas/Theme'
          - type: 'null'
          description: 'With `format=svg`, the colours. Default: `light`.'
          examples:
          - light
        width:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.'
          examples:
          - 640
          maximum: 2400
          minimum: 280
        caption:
          type:
          - boolean
          - 'null'
          description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.'
          examples:
          - true
        loss_scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together.'
          examples:
          - linear
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Lesson:
      type: object
      description: One request that shows one thing.
      required:
      - name
      - lesson
      - title
      - route
      - request
      properties:
        name:
          type: string
          description: A short name that does not change.
        lesson:
          type: integer
          format: int32
          description: 'Which lesson it belongs to: 1 to 5 on bowls and lines, 6 on the training loop, 7 on models.'
          minimum: 0
        title:
          type: string
          description: What it shows.
        route:
          type: string
          description: Where to send it.
        request:
          type: object
          description: What to send.
          additionalProperties: true
    LineSearch:
      oneOf:
      - $ref: '#/components/schemas/LineSearchBacktracking'
      - $ref: '#/components/schemas/LineSearchName'
      description: Chooses each update's rate along its direction. For `gd`, `newton` and `preconditioned`.
    LineSearchBacktracking:
      type: object
      description: From `learning_rate` at every update, shrink until f(w + ηd) ≤ f(w) + cη gᵀd.
      required:
      - backtracking
      properties:
        backtracking:
          type: object
          description: From `learning_rate` at every update, shrink until f(w + ηd) ≤ f(w) + cη gᵀd.
          properties:
            c:
              oneOf:
              - $ref: '#/components/schemas/Real'
              - type: 'null'
              description: 'The share of the promised fall that must come about. Default: 0.0001.'
              examples:
              - 0.0001
            shrink:
              oneOf:
              - $ref: '#/components/schemas/Real'
              - type: 'null'
              description: 'What each try multiplies the rate by. Default: 0.5.'
              examples:
              - 0.5
    LineSearchName:
      type: string
      description: On a quadratic, the lowest point along the direction. It needs no `learning_rate`.
      enum:
      - exact
    Loss:
      anyOf:
      - $ref: '#/components/schemas/Formula'
      - $ref: '#/components/schemas/LossFormula'
      - $ref: '#/components/schemas/LossBowl'
      - $ref: '#/components/schemas/LossQuadratic'
      - $ref: '#/components/schemas/LossLeastSquares'
      - $ref: '#/components/schemas/LossLogistic'
      - $ref: '#/components/schemas/LossFit'
      - $ref: '#/components/schemas/LossNetwork'
      description: 'What is minimised: a formula, the name of a preset, or one of seven kinds with its settings.'
      examples:
      - w^2
      - rosenbrock
      - bowl:
          curvature:
          - 1
          - 20
    LossBowl:
      type: object
      required:
      - bowl
      properties:
        bowl:
          anyOf:
          - $ref: '#/components/schemas/Bowl'
          description: A bowl along the axes.
      additionalProperties: false
    LossFit:
      type: object
      required:
      - fit
      properties:
        fit:
          anyOf:
          - $ref: '#/components/schemas/Table'
          description: The error of a formula that is fitted to a table.
      additionalProperties: false
    LossFormula:
      type: object
      required:
      - formula
      properties:
        formula:
          anyOf:
          - $ref: '#/components/schemas/FormulaLoss'
          description: A formula with its variables declared.
      additionalProperties: false
    LossLeastSquares:
      type: object
      required:
      - least_squares
      properties:
        least_squares:
          anyOf:
          - $ref: '#/components/schemas/Table'
          description: The squared error of a linear model.
      additionalProperties: false
    LossLogistic:
      type: object
      required:
      - logistic
      properties:
        logistic:
          anyOf:
          - $ref: '#/components/schemas/Table'
          description: The cross-entropy of a linear model; on three or more labels, of a softmax.
      additionalProperties: false
    LossNetwork:
      type: object
      required:
      - network
      properties:
        network:
          anyOf:
          - $ref: '#/components/schemas/Table'
          description: The error of a fully connected network.
      additionalProperties: false
    LossQuadratic:
      type: object
      required:
      - quadratic
      properties:
        quadratic:
          anyOf:
          - $ref: '#/components/schemas/Quadratic'
          description: Any quadratic.
      additionalProperties: false
    MapAxis:
      type: object
      description: One axis of a map.
      required:
      - vary
      - scale
      - values
      properties:
        vary:
          type: string
          description: What changes along it.
        scale:
          $ref: '#/components/schemas/Scale'
          description: How its values are spaced.
          examples:
          - linear
        values:
          type: array
          items:
            type: number
            format: double
          description: Its values.
    MapAxisRequest:
      type: object
      description: What changes along one axis of a map.
      required:
      - vary
      - from
      - to
      - count
      properties:
        vary:
          type: string
          description: '`learning_rate`, a setting of the optimiser such as `beta`, `start.NAME` or `rate_scale.NAME`.'
          examples:
          - learning_rate
        from:
          $ref: '#/components/schemas/Real'
          description: The first value.
          examples:
          - 0.01
        to:
          $ref: '#/components/schemas/Real'
          description: The last value.
          examples:
          - 0.9
        count:
          type: integer
          description: How many values.
          examples:
          - 16
          minimum: 1
        scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'How they are spaced. Default: `linear`.'
          examples:
          - linear
    Measure:
      type: string
      description: What a run is stopped by. `distance` is to the minimum and `max_distance` its largest component; both need a quadratic.
      enum:
      - gradient_norm
      - loss
      - loss_change
      - step_length
      - distance
      - max_distance
    Missing:
      type: string
      description: What to do with a row that lacks a value.
      enum:
      - refuse
      - drop
    Mistake:
      type: string
      description: A wrong method. It is named when replaying it gives the student's answer.
      enum:
      - ascent
      - one_step_short
      - one_step_long
      - one_over_curvature
      - two_over_curvature
      - sum_for_mean
      - mean_for_sum
      - gradient_halved
      - gradient_doubled
      - stale_gradient
      - sequential_update
      - rate_omitted
      - sign_lost
      - loss_for_parameter
      - other_convention
      - no_bias_correction
      - smallest_curvature
      - ratio_inverted
      - edge_included
      - too_few_digits
      - rounded_early
    Noise:
      oneOf:
      - $ref: '#/components/schemas/NoiseGaussian'
      - $ref: '#/components/schemas/NoiseMinibatch'
      description: Noise in the gradient. The loss that is reported stays the true one.
    NoiseGaussian:
      type: object
      description: Normal noise, added to each entry.
      required:
      - gaussian
      properties:
        gaussian:
          type: object
          description: Normal noise, added to each entry.
          required:
          - sigma
          properties:
            sigma:
              $ref: '#/components/schemas/Real'
              description: Its standard deviation.
              examples:
              - 0.1
    NoiseMinibatch:
      type: object
      description: The gradient of a few of a table's rows.
      required:
      - minibatch
      properties:
        minibatch:
          type: object
          description: The gradient of a few of a table's rows.
          required:
          - size
          properties:
            size:
              type: integer
              description: Rows in a batch.
              examples:
              - 4
              minimum: 1
            shuffle:
              type:
              - boolean
              - 'null'
              description: 'Whether each epoch takes the rows in a new order. Default: true.'
              examples:
              - true
    Optimizer:
      anyOf:
      - $ref: '#/components/schemas/OptimizerName'
      - $ref: '#/components/schemas/OptimizerGd'
      - $ref: '#/components/schemas/OptimizerMomentum'
      - $ref: '#/components/schemas/OptimizerNesterov'
      - $ref: '#/components/schemas/OptimizerAdagrad'
      - $ref: '#/components/schemas/OptimizerRmsprop'
      - $ref: '#/components/schemas/OptimizerAdadelta'
      - $ref: '#/components/schemas/OptimizerAdam'
      - $ref: '#/components/schemas/OptimizerAdamw'
      - $ref: '#/components/schemas/OptimizerLion'
      - $ref: '#/components/schemas/OptimizerNewton'
      - $ref: '#/components/schemas/OptimizerPreconditioned'
      description: 'An update rule: its name, or its name with settings.'
      examples:
      - adam
      - momentum:
          beta: 0.5
    OptimizerAdadelta:
      type: object
      required:
      - adadelta
      properties:
        adadelta:
          type: object
          description: The rule's settings.
          properties:
            decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The share of the average squares that is kept at each step. Default: 0.9 (pytorch), 0.95 (keras), 0.9 (optax), 0.9 (d2l).'
              examples:
              - 0.9
            epsilon:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Keeps the divisor away from zero. Default: 1e-6 (pytorch), 1e-7 (keras), 1e-6 (optax), 1e-5 (d2l).'
              examples:
              - 1e-6
            weight_decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Adds this times the parameter to its slope. In the Keras convention, each step takes the rate times that off the parameter instead. Default: 0.'
              examples:
              - 0.0
          additionalProperties: false
      additionalProperties: false
    OptimizerAdagrad:
      type: object
      required:
      - adagrad
      properties:
        adagrad:
          type: object
          description: The rule's settings.
          properties:
            initial:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'What the sum of squared gradients starts at. Default: 0 (pytorch), 0.1 (keras), 0.1 (optax), 0 (d2l).'
              examples:
              - 0.0
            epsilon:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Keeps the divisor away from zero. Default: 1e-10 (pytorch), 1e-7 (keras), 1e-7 (optax), 1e-6 (d2l).'
              examples:
              - 1e-10
            weight_decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Adds this times the parameter to its slope. In the Keras convention, each step takes the rate times that off the parameter instead. Default: 0.'
              examples:
              - 0.0
          additionalProperties: false
      additionalProperties: false
    OptimizerAdam:
      type: object
      required:
      - adam
      properties:
        adam:
          type: object
          description: The rule's settings.
          properties:
            beta1:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The share of the average gradient that is kept at each step. Default: 0.9.'
              examples:
              - 0.9
            beta2:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The share of the average squared gradient that is kept at each step. Default: 0.999.'
              examples:
              - 0.999
            epsilon:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Keeps the divisor away from zero. Default: 1e-8 (pytorch), 1e-7 (keras), 1e-8 (optax), 1e-6 (d2l).'
              examples:
              - 1e-8
            weight_decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Adds this times the parameter to its slope. In the Keras convention, each step takes the rate times that off the parameter instead. Default: 0.'
              examples:
              - 0.0
          additionalProperties: false
      additionalProperties: false
    OptimizerAdamw:
      type: object
      required:
      - adamw
      properties:
        adamw:
          type: object
          description: The rule's settings.
          properties:
            beta1:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The share of the average gradient that is kept at each step. Default: 0.9.'
              examples:
              - 0.9
            beta2:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The share of the average squared gradient that is kept at each step. Default: 0.999.'
              examples:
              - 0.999
            epsilon:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Keeps the divisor away from zero. Default: 1e-8 (pytorch), 1e-7 (keras), 1e-8 (optax), 1e-6 (d2l).'
              examples:
              - 1e-8
            weight_decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Each step also takes the rate times this times the parameter off it. Default: 0.01 (pytorch), 0.004 (keras), 0.0001 (optax), 0.01 (d2l).'
              examples:
              - 0.01
          additionalProperties: false
      additionalProperties: false
    OptimizerGd:
      type: object
      required:
      - gd
      properties:
        gd:
          type: object
          description: The rule's settings.
          properties:
            weight_decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Adds this times the parameter to its slope. In the Keras convention, each step takes the rate times that off the parameter instead. Default: 0.'
              examples:
              - 0.0
          additionalProperties: false
      additionalProperties: false
    OptimizerLion:
      type: object
      required:
      - lion
      properties:
        lion:
          type: object
          description: The rule's settings.
          properties:
            beta1:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The average gradient''s share in the direction of a step. Default: 0.9.'
              examples:
              - 0.9
            beta2:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The share of the average gradient that is kept at each step. Default: 0.99.'
              examples:
              - 0.99
            weight_decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Each step also takes the rate times this times the parameter off it. Default: 0 (pytorch), 0 (keras), 0.001 (optax), 0 (d2l).'
              examples:
              - 0.0
          additionalProperties: false
      additionalProperties: false
    OptimizerMomentum:
      type: object
      required:
      - momentum
      properties:
        momentum:
          type: object
          description: The rule's settings.
          properties:
            beta:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The share of the velocity that is kept at each step. Default: 0.9.'
              examples:
              - 0.9
            weight_decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Adds this times the parameter to its slope. In the Keras convention, each step takes the rate times that off the parameter instead. Default: 0.'
              examples:
              - 0.0
            averaged:
              type: boolean
              description: 'Make the velocity a running average: v = βv + (1 − β)g.'
              examples:
              - false
          additionalProperties: false
      additionalProperties: false
    OptimizerName:
      type: string
      enum:
      - gd
      - momentum
      - nesterov
      - adagrad
      - rmsprop
      - adadelta
      - adam
      - adamw
      - lion
      - newton
      - preconditioned
      - sgd
    OptimizerNesterov:
      type: object
      required:
      - nesterov
      properties:
        nesterov:
          type: object
          description: The rule's settings.
          properties:
            beta:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The share of the velocity that is kept at each step. Default: 0.9.'
              examples:
              - 0.9
            weight_decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Adds this times the parameter to its slope. In the Keras convention, each step takes the rate times that off the parameter instead. Default: 0.'
              examples:
              - 0.0
            lookahead:
              type: boolean
              description: Use the textbook form, which takes the gradient at w + βv.
              examples:
              - false
          additionalProperties: false
      additionalProperties: false
    OptimizerNewton:
      type: object
      required:
      - newton
      properties:
        newton:
          type: object
          description: The rule's settings.
          additionalProperties: false
      additionalProperties: false
    OptimizerPreconditioned:
      type: object
      required:
      - preconditioned
      properties:
        preconditioned:
          type: object
          description: The rule's settings.
          additionalProperties: false
      additionalProperties: false
    OptimizerRmsprop:
      type: object
      required:
      - rmsprop
      properties:
        rmsprop:
          type: object
          description: The rule's settings.
          properties:
            decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'The share of the average squared gradient that is kept at each step. Default: 0.99 (pytorch), 0.9 (keras), 0.9 (optax), 0.9 (d2l).'
              examples:
              - 0.99
            epsilon:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Keeps the divisor away from zero. Default: 1e-8 (pytorch), 1e-7 (keras), 1e-8 (optax), 1e-6 (d2l).'
              examples:
              - 1e-8
            weight_decay:
              anyOf:
              - $ref: '#/components/schemas/Real'
              description: 'Adds this times the parameter to its slope. In the Keras convention, each step takes the rate times that off the parameter instead. Default: 0.'
              examples:
              - 0.0
          additionalProperties: false
      additionalProperties: false
    Outcome:
      allOf:
      - $ref: '#/components/schemas/Point'
        description: That point.
      - type: object
        required:
        - status
        - steps
        - gradient_norm
        properties:
          status:
            $ref: '#/components/schemas/Status'
            description: How it ended.
            examples:
            - overflowed
          steps:
            type: integer
            description: The step of the last point with finite parameters, which the other fields describe.
            minimum: 0
          gradient_norm:
            type:
            - number
            - 'null'
            format: double
            description: The length of the gradient there.
          period:
            type:
            - integer
            - 'null'
            description: The steps in its cycle.
            minimum: 0
          halvings:
            type:
            - integer
            - 'null'
            description: How often the guard halved the rate.
            minimum: 0
          reason:
            type:
            - string
            - 'null'
            description: The operation that was undefined.
          overflow:
            oneOf:
            - $ref: '#/components/schemas/Overflow'
            - type: 'null'
            description: When its numbers grew too large, if they did.
      description: What a run did.
    Overflow:
      type: object
      description: The steps at which numbers grew too large.
      properties:
        float32_step:
          type:
          - integer
          - 'null'
          description: The loss first passes float32's range, which is where most frameworks print `inf`.
          minimum: 0
        loss_step:
          type:
          - integer
          - 'null'
          description: The loss is first infinite.
          minimum: 0
        parameter_step:
          type:
          - integer
          - 'null'
          description: A parameter is first infinite or NaN.
          minimum: 0
    PerParameter:
      anyOf:
      - $ref: '#/components/schemas/Real'
      - type: array
        items:
          $ref: '#/components/schemas/Real'
      - type: object
        additionalProperties:
          $ref: '#/components/schemas/Real'
      description: One value for every parameter, a list in their order, or an object by name.
      examples:
      - 1
      - - 1
        - 2
      - x: 1
        y: 2
    PhaseMap:
      type: object
      description: How runs end, over a grid. A cell equals the single run, bit for bit.
      required:
      - x
      - y
      - loss
      - status
      - statuses
      properties:
        x:
          $ref: '#/components/schemas/MapAxis'
          description: The columns.
        y:
          $ref: '#/components/schemas/MapAxis'
          description: The rows.
        loss:
          type: array
          items:
            type: array
            items:
              type:
              - number
              - 'null'
              format: double
          description: The final loss, a row for each y; null where it is not finite.
        status:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: Indexes into `statuses`, a row for each y.
        statuses:
          type: array
          items:
            $ref: '#/components/schemas/Status'
          description: The statuses that the indexes stand for.
          examples:
          - - overflowed
        notes:
          type: array
          items:
            type: string
          description: What was left out of a table, or assumed about it.
    PhaseMapRequest:
      type: object
      description: A request to /phase-map.
      required:
      - loss
      - x
      - y
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        x:
          $ref: '#/components/schemas/MapAxisRequest'
          description: What changes along a row.
          examples:
          - vary: learning_rate
            from: 0.1
            to: 2
            count: 8
        y:
          $ref: '#/components/schemas/MapAxisRequest'
          description: What changes from row to row.
          examples:
          - vary: start.w
            from: -1
            to: 1
            count: 4
        theme:
          oneOf:
          - $ref: '#/components/schemas/Theme'
          - type: 'null'
          description: 'With `format=svg`, the colours. Default: `light`.'
          examples:
          - light
        width:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.'
          examples:
          - 640
          maximum: 2400
          minimum: 280
        caption:
          type:
          - boolean
          - 'null'
          description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.'
          examples:
          - true
        loss_scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together.'
          examples:
          - linear
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Point:
      type: object
      description: A point and its loss. A number that is not finite is null.
      required:
      - parameters
      - loss
      properties:
        parameters:
          type: object
          description: The parameters, by name.
          additionalProperties:
            type:
            - number
            - 'null'
            format: double
          propertyNames:
            type: string
        unscaled_parameters:
          type:
          - object
          - 'null'
          description: Where features are scaled, the same model in the table's own units.
          additionalProperties:
            type:
            - number
            - 'null'
            format: double
          propertyNames:
            type: string
        loss:
          type:
          - number
          - 'null'
          format: double
          description: The loss there.
    Precision:
      type: string
      description: '`float32` rounds the start, the gradient, the loss, the rule''s memory and the parameters whenever they are stored.'
      enum:
      - float64
      - float32
    PredictRequest:
      type: object
      description: A request to /predict.
      required:
      - loss
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        at:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'The parameters, such as a run''s `outcome.parameters`. Default: the start.'
          examples:
          - - 2
            - 0
        rows:
          oneOf:
          - $ref: '#/components/schemas/Cells'
          - type: 'null'
          description: 'The features of each row, in the table''s own units and order; a category as its word. Default: a grid.'
          examples:
          - - 5
            - 6
        x:
          oneOf:
          - $ref: '#/components/schemas/WindowRequest'
          - type: 'null'
          description: 'Without `rows`, the window of the first feature. Default: a little more than the table''s.'
          examples:
          - null
        y:
          oneOf:
          - $ref: '#/components/schemas/WindowRequest'
          - type: 'null'
          description: The same for the second.
          examples:
          - null
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    PredictedValues:
      anyOf:
      - type: array
        items:
          type:
          - number
          - 'null'
      - type: array
        items:
          type: array
          items:
            type:
            - number
            - 'null'
      - type: array
        items:
          type: array
          items:
            type: array
            items:
              type:
              - number
              - 'null'
      description: 'A number for each row, or a list for each: of its classes, or along a row of the grid. One that is not finite is null.'
    Predictions:
      type: object
      description: What a model predicts.
      required:
      - predictions
      properties:
        x:
          oneOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: On a grid, the feature along a row.
        y:
          oneOf:
          - $ref: '#/components/schemas/Side'
          - type: 'null'
          description: On a grid of two features, the one from row to row.
        predictions:
          $ref: '#/components/schemas/PredictedValues'
          description: Numbers, the later label's probability, or each class's. With the error `hinge`, scores.
        labels:
          type: array
          items:
            type: string
          description: The labels, in order, if the target has them.
        notes:
          type: array
          items:
            type: string
          description: What was left out of the table, or assumed about it.
    Preset:
      type: object
      description: A loss that can be asked for by name.
      required:
      - name
      - formula
      - start
      - learning_rate
      - description
      properties:
        name:
          type: string
          description: What to send as `loss`.
        formula:
          type: string
          description: The loss itself.
        start:
          type: array
          items:
            type: number
            format: double
          description: Where a run begins, unless the request says otherwise.
        learning_rate:
          type: number
          format: double
          description: A rate that shows gradient descent at work on it.
        description:
          type: string
          description: What it is known for.
    Presets:
      type: object
      description: What can be asked for by name.
      required:
      - losses
      - lessons
      - templates
      properties:
        losses:
          type: array
          items:
            $ref: '#/components/schemas/Preset'
          description: The losses that `loss` takes by name.
        lessons:
          type: array
          items:
            $ref: '#/components/schemas/Lesson'
          description: Requests that reproduce lessons on the learning rate.
        templates:
          type: array
          items:
            $ref: '#/components/schemas/Template'
          description: The exercises that `template` takes by name, each in the form of a teacher's own.
    PresetsRequest:
      type: object
      description: A request to /presets.
      required: []
      properties:
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Problem:
      type: object
      description: A loss, a start, and how to descend. A route ignores the fields that it has no use for.
      required:
      - loss
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
    ProblemDetails:
      type: object
      description: Why a request failed.
      required:
      - type
      - title
      - status
      - detail
      - code
      properties:
        type:
          type: string
          description: A URI for the kind of failure.
          examples:
          - urn:stepsize:problem:unknown_field
        title:
          type: string
          description: The kind of failure, in words.
          examples:
          - Unknown field
        status:
          type: integer
          format: int32
          description: The HTTP status.
          examples:
          - 422
          minimum: 0
        detail:
          type: string
          description: What is wrong, and what to do.
          examples:
          - There is no field `lr` here. Did you mean `learning_rate`?
        code:
          $ref: '#/components/schemas/Code'
          description: The kind of failure, for programs.
          examples:
          - malformed_json
        field:
          type:
          - string
          - 'null'
          description: The path of the field at fault, such as `loss.bowl.curvature`.
          examples:
          - lr
        position:
          type:
          - integer
          - 'null'
          description: The character of a formula at fault, counted from 0.
          minimum: 0
        score:
          type:
          - number
          - 'null'
          format: double
          description: With `format=gradescope`, 0. It and `output` make the error a valid results.json.
        output:
          type:
          - string
          - 'null'
          description: With `format=gradescope`, what went wrong, for the student to see.
    Quadratic:
      type: object
      description: ½ wᵀHw + bᵀw + c.
      required:
      - hessian
      properties:
        hessian:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Real'
          description: H, which must be symmetric, as a list of rows.
          examples:
          - - - 2
              - 1
            - - 1
              - 2
        linear:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'b. Default: 0.'
          examples:
          - - -3
            - 0
        constant:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: 'c. Default: 0.'
          examples:
          - 1
    Quantity:
      type: string
      description: Something to write down at each point. `sharpness` is the largest curvature, and `accuracy` needs classes.
      enum:
      - parameters
      - loss
      - gradient_norm
      - gradient
      - sharpness
      - accuracy
    QuestionRequest:
      type: object
      description: One question.
      required:
      - ask
      properties:
        id:
          type:
          - string
          - 'null'
          description: 'Its name among answers and results. Default: its number, from 1.'
          examples:
          - a
        ask:
          $ref: '#/components/schemas/Ask'
          description: What is asked.
          examples:
          - iterate:
              step: 3
        answer:
          oneOf:
          - $ref: '#/components/schemas/Json'
          - type: 'null'
          description: 'The student''s answer: a number, a list, a boolean, or text as they typed it.'
          examples:
          - '-0.064'
        points:
          type:
          - number
          - 'null'
          format: double
          description: 'What it is worth. Default: 1.'
          examples:
          - 2
          minimum: 0
        problem:
          type:
          - object
          - 'null'
          description: Fields that replace the shared problem's, for this question alone.
          examples:
          - learning_rate: 0.3
          additionalProperties: true
        tolerance:
          oneOf:
          - $ref: '#/components/schemas/Tolerance'
          - type: 'null'
          description: Replaces the shared tolerance.
          examples:
          - decimals: 4
        order:
          type:
          - array
          - 'null'
          items:
            type: string
          description: 'The parameters'' order in a vector without names. Default: their own, with a table''s intercept first or last.'
          examples:
          - - w
        prompt:
          type:
          - string
          - 'null'
          description: The question in words. An exercise shows it; grading ignores it.
          examples:
          - Find w after three updates.
    RateLog:
      type: object
      description: One run of `logs`. It is read as a request of its own, so this only describes it.
      properties:
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The rate that the run used. It may be left out if the log has it.
          examples:
          - 0.1
        loss:
          type:
          - array
          - 'null'
          items: {}
          description: The loss at each step.
        log:
          type:
          - string
          - 'null'
          description: In place of `loss`, the text of a log file.
        column:
          type:
          - string
          - 'null'
          description: 'The series to judge. Default: the request''s `column`.'
        run:
          type:
          - integer
          - 'null'
          description: Which of the file's runs to judge, from 1.
          minimum: 0
    Rates:
      anyOf:
      - type: array
        items:
          $ref: '#/components/schemas/Real'
        minItems: 1
      - $ref: '#/components/schemas/RatesLog'
      - $ref: '#/components/schemas/RatesLinear'
      description: A list of rates, or a range of them.
    RatesLinear:
      type: object
      required:
      - linear
      properties:
        linear:
          anyOf:
          - $ref: '#/components/schemas/Span'
          description: Rates in equal steps.
      additionalProperties: false
    RatesLog:
      type: object
      required:
      - log
      properties:
        log:
          anyOf:
          - $ref: '#/components/schemas/Span'
          description: Rates in equal ratios.
      additionalProperties: false
    Real:
      anyOf:
      - type: number
      - type: string
      description: 'A number, or a constant formula in a string. It means the decimal that was typed: 0.1 is one tenth.'
      examples:
      - 0.1
      - 2/3
    Reduction:
      type: string
      description: How the rows' losses are combined.
      enum:
      - mean
      - half_mean
      - sum
      - half_sum
    Resubmissions:
      type: string
      description: 'What becomes of a student who has several submissions. `all`: each is graded. `latest`: only the last.'
      enum:
      - all
      - latest
    Reveal:
      type: string
      description: |-
        `score`: for exams, with no mistakes, and feedback only on what cannot be read. `hint`: names mistakes and never
        prints the key. `solution`: adds the key, the working, and what the question cannot tell.
      enum:
      - score
      - hint
      - solution
    Review:
      type: object
      description: A student whose mark needs a look.
      required:
      - student
      - place
      - reasons
      properties:
        student:
          type: string
          description: Who it is.
        place:
          type: integer
          description: Their place in `students`, from 0.
          minimum: 0
        reasons:
          type: array
          items:
            type: string
          description: Unreadable answers, pending marks, a repeated student, or a paper that fits neither its key nor any slip.
    RowError:
      oneOf:
      - $ref: '#/components/schemas/RowErrorName'
      - $ref: '#/components/schemas/RowErrorNameChoice'
      - $ref: '#/components/schemas/RowErrorHuber'
      - $ref: '#/components/schemas/RowErrorNameChoiceChoice'
      - $ref: '#/components/schemas/RowErrorNameChoiceChoiceChoice'
      description: The error of a prediction p against a target y.
    RowErrorHuber:
      type: object
      description: ½(p − y)² up to `delta` away, and straight beyond.
      required:
      - huber
      properties:
        huber:
          type: object
          description: ½(p − y)² up to `delta` away, and straight beyond.
          properties:
            delta:
              type:
              - number
              - 'null'
              format: double
              description: 'Where it turns straight. Default: 1.'
              examples:
              - 1.0
    RowErrorName:
      type: string
      description: (p − y)².
      enum:
      - squared
    RowErrorNameChoice:
      type: string
      description: '|p − y|.'
      enum:
      - absolute
    RowErrorNameChoiceChoice:
      type: string
      description: On two labels, softplus(p) − yp; on more, of a softmax.
      enum:
      - cross_entropy
    RowErrorNameChoiceChoiceChoice:
      type: string
      description: On two labels, max(0, 1 − (2y − 1)p).
      enum:
      - hinge
    Run:
      type: object
      description: One run, step by step.
      required:
      - series
      - outcome
      properties:
        series:
          $ref: '#/components/schemas/Series'
          description: The points that the run visited.
        outcome:
          $ref: '#/components/schemas/Outcome'
          description: What the run did.
        verdict:
          oneOf:
          - $ref: '#/components/schemas/Verdict'
          - type: 'null'
          description: What the rate does, unless that was not wanted.
        notes:
          type: array
          items:
            type: string
          description: What was left out of a table, or assumed about it.
    Scale:
      type: string
      description: Equal steps, or equal ratios.
      enum:
      - linear
      - log
    Scaled:
      type: object
      description: The bound after each kind of scaling.
      required:
      - min_max
      - standard
      properties:
        min_max:
          $ref: '#/components/schemas/ScaledBound'
          description: With features from 0 to 1.
        standard:
          $ref: '#/components/schemas/ScaledBound'
          description: With features of mean 0 and deviation 1.
    ScaledBound:
      type: object
      description: The bound after scaling the features.
      properties:
        critical_rate:
          type:
          - number
          - 'null'
          format: double
          description: Rates strictly below it converge.
        condition_number:
          type:
          - number
          - 'null'
          format: double
          description: The largest curvature over the smallest above zero.
    Scaling:
      type: string
      description: 'How features are scaled: not at all, onto 0 to 1, or to mean 0 and deviation 1 (of the population, or of a sample).'
      enum:
      - none
      - min_max
      - standard
      - standard_sample
    Schedule:
      oneOf:
      - $ref: '#/components/schemas/ScheduleExponential'
      - $ref: '#/components/schemas/ScheduleStep'
      - $ref: '#/components/schemas/ScheduleCosine'
      - $ref: '#/components/schemas/ScheduleLinear'
      - $ref: '#/components/schemas/ScheduleList'
      - $ref: '#/components/schemas/ScheduleFormula'
      description: What the rate is multiplied by at update t, counted from 0 after any warm-up.
    ScheduleCosine:
      type: object
      description: (1 + cos(πt / steps)) / 2.
      required:
      - cosine
      properties:
        cosine:
          $ref: '#/components/schemas/Anneal'
          description: (1 + cos(πt / steps)) / 2.
    ScheduleExponential:
      type: object
      description: factor^t.
      required:
      - exponential
      properties:
        exponential:
          type: object
          description: factor^t.
          required:
          - factor
          properties:
            factor:
              $ref: '#/components/schemas/Real'
              description: What each update multiplies the rate by.
              examples:
              - 0.999
    ScheduleFormula:
      type: object
      description: A formula in t.
      required:
      - formula
      properties:
        formula:
          $ref: '#/components/schemas/Formula'
          description: A formula in t.
          examples:
          - x^2/2
    ScheduleLinear:
      type: object
      description: 1 − t / steps.
      required:
      - linear
      properties:
        linear:
          $ref: '#/components/schemas/Anneal'
          description: 1 − t / steps.
    ScheduleList:
      type: object
      description: These factors, over and over.
      required:
      - list
      properties:
        list:
          type: array
          items:
            $ref: '#/components/schemas/Real'
          description: These factors, over and over.
          examples:
          - - 0.1
    ScheduleStep:
      type: object
      description: factor^⌊t / every⌋.
      required:
      - step
      properties:
        step:
          type: object
          description: factor^⌊t / every⌋.
          required:
          - every
          - factor
          properties:
            every:
              type: integer
              description: Updates between two cuts.
              examples:
              - 10
              minimum: 1
            factor:
              $ref: '#/components/schemas/Real'
              description: What each cut multiplies the rate by.
              examples:
              - 0.5
    Scope:
      type: string
      description: |-
        `global`: from every start. `sufficient`: by a bound on the curvature. `local`: near the minimum downhill from the start.
        `start`: for a network, at the sharpness of its start, which training changes.
        `mean_square`: for minibatches on least squares, on average over the batches. `observed`: there is no bound but what runs show.
        `any_rate`: the loss is flat. `no_rate`: it is unbounded below. `no_minimum`: it has no lowest point.
      enum:
      - global
      - sufficient
      - local
      - start
      - mean_square
      - observed
      - any_rate
      - no_rate
      - no_minimum
    Series:
      type: object
      description: A run's points, as columns. Those that `record` leaves out are absent. A number that is not finite is null.
      required:
      - step
      properties:
        step:
          type: array
          items:
            type: integer
            minimum: 0
          description: The steps that were kept.
        parameters:
          type: object
          description: Each parameter's values, by name.
          additionalProperties:
            type: array
            items:
              type: number
              format: double
          propertyNames:
            type: string
        loss:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: The loss at each point.
        gradient_norm:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: The length of the gradient at each point.
        learning_rate:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: Where the rate can change, the rate that led to each point; null for step 0.
        sharpness:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: The largest curvature at each point.
        accuracy:
          type: array
          items:
            type:
            - number
            - 'null'
            format: double
          description: The share of the rows whose class is predicted rightly.
        gradient:
          type: object
          description: Each entry of the gradient, by name.
          additionalProperties:
            type: array
            items:
              type:
              - number
              - 'null'
              format: double
          propertyNames:
            type: string
        unscaled_parameters:
          type: object
          description: Where features are scaled, the same models in the table's own units.
          additionalProperties:
            type: array
            items:
              type:
              - number
              - 'null'
              format: double
          propertyNames:
            type: string
    Side:
      type: object
      description: One axis of a landscape.
      required:
      - parameter
      - values
      properties:
        parameter:
          type: string
          description: The parameter that changes along it.
        values:
          type: array
          items:
            type: number
            format: double
          description: Its values.
    Solution:
      type: object
      description: The working for one question.
      required:
      - steps
      - answer
      properties:
        steps:
          type: array
          items:
            $ref: '#/components/schemas/SolutionStep'
          description: The steps that lead to its answer.
        answer:
          type: string
          description: The answer, in a sentence.
    SolutionCheck:
      type: object
      description: The result, found again in another way.
      required:
      - text
      - latex
      - lead
      properties:
        text:
          type: string
          description: The check in plain text.
        latex:
          type: string
          description: Its mathematics, as LaTeX for math mode.
        mathml:
          type:
          - string
          - 'null'
          description: The mathematics as MathML, if the request had `mathml` and it is not too large to typeset.
        mathml_lines:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: string
          description: With `mathml`, each line again as pieces of inline MathML, between which a narrow page may break it.
        lead:
          type: string
          description: Its sentence alone.
    SolutionStep:
      type: object
      description: One step of a solution.
      required:
      - title
      - text
      - latex
      - why
      - lead
      properties:
        title:
          type: string
          description: What it finds.
        text:
          type: string
          description: 'The step in plain text: a sentence, then a line for each line of mathematics.'
        latex:
          type: string
          description: The mathematics alone, as LaTeX for math mode.
        mathml:
          type:
          - string
          - 'null'
          description: The mathematics as MathML, if the request had `mathml` and it is not too large to typeset.
        mathml_lines:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: string
          description: With `mathml`, each line again as pieces of inline MathML, between which a narrow page may break it.
        why:
          type: string
          description: The reason for it.
        lead:
          type: string
          description: The sentence alone, to stand above the typeset mathematics.
    Span:
      type: object
      description: Evenly spaced values, both ends included.
      required:
      - from
      - to
      - count
      properties:
        from:
          $ref: '#/components/schemas/Real'
          description: The first value.
          examples:
          - 0.001
        to:
          $ref: '#/components/schemas/Real'
          description: The last value.
          examples:
          - 1
        count:
          type: integer
          description: How many.
          examples:
          - 7
          minimum: 1
    Speed:
      type: string
      description: '`fast`: a contraction of at most ½. `moderate`: at most ¾. `slow`: below 1.'
      enum:
      - fast
      - moderate
      - slow
      - none
    StabilityBoundRequest:
      type: object
      description: A request to /stability-bound.
      required:
      - loss
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        significant:
          type:
          - integer
          - 'null'
          description: 'Significant figures in `highest_rate`. Default: 2.'
          examples:
          - 2
          maximum: 12
          minimum: 1
        theme:
          oneOf:
          - $ref: '#/components/schemas/Theme'
          - type: 'null'
          description: 'With `format=svg`, the colours. Default: `light`.'
          examples:
          - light
        width:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.'
          examples:
          - 640
          maximum: 2400
          minimum: 280
        caption:
          type:
          - boolean
          - 'null'
          description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.'
          examples:
          - true
        loss_scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together.'
          examples:
          - linear
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Status:
      type: string
      description: 'How a run ended: the first of these that fits.'
      enum:
      - overflowed
      - undefined
      - stalled
      - converged
      - stopped
      - cycling
      - diverging
      - unfinished
    Stop:
      type: object
      description: Ends the run at the first step where a measure is strictly below a value.
      required:
      - measure
      - below
      properties:
        measure:
          $ref: '#/components/schemas/Measure'
          description: What is measured.
          examples:
          - gradient_norm
        below:
          $ref: '#/components/schemas/Real'
          description: The value to get below.
          examples:
          - 1e-6
    SubmissionRequest:
      type: object
      description: One student's answers.
      required:
      - student
      properties:
        student:
          type: string
          description: Who they are.
          examples:
          - s1
        answers:
          type:
          - object
          - 'null'
          description: Their answers, by the questions' ids.
          examples:
          - '1': '0.5'
          additionalProperties: true
    Sweep:
      type: object
      description: One problem at many rates.
      required:
      - runs
      - first_loss
      - summary
      properties:
        runs:
          type: array
          items:
            $ref: '#/components/schemas/SweepRun'
          description: The runs, in the order asked.
        largest_stable_rate:
          type:
          - number
          - 'null'
          format: double
          description: The largest rate below the lowest that failed.
        best_rate:
          type:
          - number
          - 'null'
          format: double
          description: The rate with the lowest final loss among those below the lowest that failed. Of tied runs, the one that got there sooner.
        recommended_rate:
          type:
          - number
          - 'null'
          format: double
          description: Half the critical rate where a closed form gives one; otherwise the best rate, but at most half the lowest that failed. It was tried.
        critical_rate:
          type:
          - number
          - 'null'
          format: double
          description: Rates strictly below it converge, where a closed form says so.
        first_loss:
          type:
          - number
          - 'null'
          format: double
          description: The loss that every run starts from.
        summary:
          type: string
          description: The result, in a sentence or two.
        notes:
          type: array
          items:
            type: string
          description: What was left out of a table, or assumed about it.
    SweepRequest:
      type: object
      description: A request to /sweep.
      required:
      - loss
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        learning_rates:
          oneOf:
          - $ref: '#/components/schemas/Rates'
          - type: 'null'
          description: 'The rates to try. Default: 1, 3, 10, … from three decades below the critical rate to the first above it, or 1e-5 to 10 where none is known.'
          examples:
          - - 0.01
            - 0.1
            - 1
        curves:
          type:
          - boolean
          - 'null'
          description: 'Whether to add each run''s loss against its step. Default: false.'
          examples:
          - false
        theme:
          oneOf:
          - $ref: '#/components/schemas/Theme'
          - type: 'null'
          description: 'With `format=svg`, the colours. Default: `light`.'
          examples:
          - light
        width:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.'
          examples:
          - 640
          maximum: 2400
          minimum: 280
        caption:
          type:
          - boolean
          - 'null'
          description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.'
          examples:
          - true
        loss_scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together.'
          examples:
          - linear
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    SweepRun:
      allOf:
      - $ref: '#/components/schemas/Outcome'
        description: What the run did.
      - type: object
        required:
        - learning_rate
        - behavior
        - failed
        properties:
          learning_rate:
            type: number
            format: double
            description: The rate.
          behavior:
            $ref: '#/components/schemas/Behavior'
            description: What the rate does.
            examples:
            - stationary
          case:
            oneOf:
            - $ref: '#/components/schemas/Case'
            - type: 'null'
            description: Its letter.
            examples:
            - A
          converges:
            type:
            - boolean
            - 'null'
            description: Whether it reaches a minimum in the end; null where that is open.
          failed:
            type: boolean
            description: Whether the rate is unfit for use, however finite its loss.
          curve:
            oneOf:
            - $ref: '#/components/schemas/Curve'
            - type: 'null'
            description: If `curves` was asked for.
      description: One rate of a sweep.
    Table:
      type: object
      description: A table (`x` and `y`, `csv`, or `dataset`), and the model that is fitted to it.
      properties:
        x:
          oneOf:
          - $ref: '#/components/schemas/Cells'
          - type: 'null'
          description: 'The features: a number for each row, or a list for each row.'
          examples:
          - - 1
            - 2
            - 3
            - 4
        y:
          oneOf:
          - $ref: '#/components/schemas/Cells'
          - type: 'null'
          description: 'The target: a number or a label for each row. Of two labels, the one that sorts last is 1.'
          examples:
          - - 2
            - 4
            - 6
            - 8
        csv:
          type:
          - string
          - 'null'
          description: The text of a file.
          examples:
          - |-
            hours,score
            1,52
            2,55
            3,61
        dataset:
          oneOf:
          - $ref: '#/components/schemas/Dataset'
          - type: 'null'
          description: A built-in table.
          examples:
          - moons
        rows:
          type:
          - integer
          - 'null'
          description: 'The rows of the `dataset`. Default: 200.'
          examples:
          - 200
          maximum: 1000000
          minimum: 2
        target:
          type:
          - string
          - 'null'
          description: 'The file''s column to predict. Default: the last that can be one.'
          examples:
          - score
        features:
          type:
          - array
          - 'null'
          items:
            type: string
            examples:
            - - hours
          description: 'The file''s columns to predict from. A text column becomes a 0/1 column for each level. Default: the other numeric ones.'
        intercept:
          type:
          - boolean
          - 'null'
          description: 'Whether the model has an intercept. Default: true.'
          examples:
          - true
        reduction:
          oneOf:
          - $ref: '#/components/schemas/Reduction'
          - type: 'null'
          description: 'How the rows'' losses are combined. Default: `mean`.'
          examples:
          - mean
        scaling:
          oneOf:
          - $ref: '#/components/schemas/Scaling'
          - type: 'null'
          description: 'How the features are scaled, after `degree`. Default: `none`.'
          examples:
          - min_max
        degree:
          type:
          - integer
          - 'null'
          description: 'Turns the one feature into its powers 1 to `degree`. Default: 1.'
          examples:
          - 1
          minimum: 1
        ridge:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: 'Adds this times the squared length of the weights, the intercept left out. Default: 0.'
          examples:
          - 0
        missing:
          oneOf:
          - $ref: '#/components/schemas/Missing'
          - type: 'null'
          description: 'What to do with a row that lacks a value. Default: `refuse`.'
          examples:
          - refuse
        model:
          oneOf:
          - $ref: '#/components/schemas/Formula'
          - type: 'null'
          description: 'For `fit`, a formula for one row''s prediction. Names that are not columns are its parameters. Default: the linear model.'
          examples:
          - a*exp(-b*x)
        error:
          oneOf:
          - $ref: '#/components/schemas/RowError'
          - type: 'null'
          description: 'For `fit` and `network`, the error of one row. Default: `squared`; for a network on words, `cross_entropy`.'
          examples:
          - squared
        hidden:
          type:
          - array
          - 'null'
          items:
            type: integer
            examples:
            - - 8
              - 8
            minimum: 0
          description: 'For `network`, the units of each hidden layer. Default: one layer of 8.'
        activation:
          oneOf:
          - $ref: '#/components/schemas/Activation'
          - type: 'null'
          description: 'For `network`, the hidden units'' function. Default: `tanh`.'
          examples:
          - tanh
    Tally:
      type: object
      description: How the class did on one question.
      required:
      - id
      - correct
      - answered
      - ungradable
      - mistakes
      properties:
        id:
          type: string
          description: The question's id.
        correct:
          type: integer
          description: Students who were wholly right.
          minimum: 0
        answered:
          type: integer
          description: Students who gave any answer.
          minimum: 0
        ungradable:
          type: integer
          description: Students whose answer could not be read.
          minimum: 0
        mistakes:
          type: object
          description: For each mistake, the students whose answer it gives.
          additionalProperties:
            type: integer
            minimum: 0
          propertyNames:
            type: string
    Template:
      type: object
      description: An exercise with its numbers left open. `${name}` in any text stands for a chosen value.
      required:
      - statement
      - questions
      properties:
        name:
          type:
          - string
          - 'null'
          description: A short name. It has no part in the draw.
          examples:
          - first_steps
        title:
          type:
          - string
          - 'null'
          description: What it teaches, and the name of its question bank. Students are not shown it.
          examples:
          - First steps
        statement:
          type: string
          description: The problem in words.
          examples:
          - Minimise ${a}w² from w = 1 at the rate 0.1.
        choose:
          type:
          - object
          - 'null'
          description: For each name, the list of values to choose from. Values that belong together are objects, used as `${name.field}`.
          examples:
          - a:
            - 1
            - 2
            - 3
          additionalProperties: true
        problem:
          type:
          - object
          - 'null'
          description: The problem, as /grade takes it, unless every key is the teacher's own.
          examples:
          - loss: ${a}w^2
            start: 1
            learning_rate: 0.1
          additionalProperties: true
        questions:
          type: array
          items:
            type: object
            additionalProperties: true
          description: The questions, as /grade takes them, with no answers.
          examples:
          - - ask:
                iterate:
                  step: 2
        tolerance:
          oneOf:
          - $ref: '#/components/schemas/Tolerance'
          - type: 'null'
          description: For every question without its own.
          examples:
          - decimals: 4
      additionalProperties: false
    TemplateName:
      type: string
      enum:
      - case_a
      - case_b
      - case_c
      - case_d
      - case_e
      - case_f
      - case_g
      - case_h
      - least_squares
      - momentum
    TemplateOrName:
      anyOf:
      - $ref: '#/components/schemas/TemplateName'
      - $ref: '#/components/schemas/Template'
      description: A built-in template's name, or a template.
      examples:
      - case_d
    Theme:
      type: string
      description: The colours of a chart.
      enum:
      - light
      - dark
    Tolerance:
      anyOf:
      - $ref: '#/components/schemas/ToleranceSignificant'
      - $ref: '#/components/schemas/ToleranceDecimals'
      - $ref: '#/components/schemas/ToleranceRelative'
      - $ref: '#/components/schemas/ToleranceAbsolute'
      description: How near each number must be. Ends are included.
      examples:
      - significant: 3
      - decimals: 4
    ToleranceAbsolute:
      type: object
      required:
      - absolute
      properties:
        absolute:
          anyOf:
          - $ref: '#/components/schemas/Real'
          description: This distance from the key.
      additionalProperties: false
    ToleranceDecimals:
      type: object
      required:
      - decimals
      properties:
        decimals:
          type: integer
          description: Half a unit of this decimal place.
          maximum: 15
          minimum: 0
      additionalProperties: false
    ToleranceRelative:
      type: object
      required:
      - relative
      properties:
        relative:
          anyOf:
          - $ref: '#/components/schemas/Real'
          description: This share of the key.
      additionalProperties: false
    ToleranceSignificant:
      type: object
      required:
      - significant
      properties:
        significant:
          type: integer
          description: Half a unit of this significant figure of the key.
          maximum: 15
          minimum: 1
      additionalProperties: false
    Trajectory:
      allOf:
      - $ref: '#/components/schemas/Run'
      - type: object
        required:
        - problem
        properties:
          problem:
            $ref: '#/components/schemas/Problem'
            description: The request as understood, with its defaults filled in and a table's rows left out.
          checkpoint:
            oneOf:
            - $ref: '#/components/schemas/Checkpoint'
            - type: 'null'
            description: If it was asked for, and the run can go on.
      description: One run, step by step.
    TrajectoryRequest:
      type: object
      description: A request to /trajectory.
      required:
      - loss
      properties:
        loss:
          $ref: '#/components/schemas/Loss'
          description: What is minimised.
          examples:
          - w^2
        constants:
          type:
          - object
          - 'null'
          description: 'Names in the formula that are held fixed. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: 'Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset''s own.'
          examples:
          - 1
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: The learning rate, above zero. Required where one run is made.
          examples:
          - 0.3
        steps:
          type:
          - integer
          - 'null'
          description: 'Updates to make. Default: 50 where a series is shown, otherwise 1000.'
          examples:
          - 50
          minimum: 0
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: 'The update rule. Default: `gd`.'
          examples:
          - gd
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: 'Whose defaults and whose form of the rule. Default: `pytorch`.'
          examples:
          - pytorch
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: 'Changes the rate as the run goes. Default: none.'
          examples:
          - exponential:
              factor: 0.999
        warmup:
          type:
          - integer
          - 'null'
          description: 'Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.'
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: 'Limits the gradient before the rule. Default: none.'
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: 'Chooses each update''s rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.'
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: 'Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.'
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: 'What numbers are stored as. Default: `float64`.'
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: 'Halves the rate when the loss rises. Not with `noise`. Default: none.'
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: 'Makes the gradient noisy. Default: none.'
          examples:
          - gaussian:
              sigma: 0.1
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Chooses the noise. All runs of one request see the same draws. Default: 0.'
          examples:
          - 0
          minimum: 0
        stop:
          oneOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
          description: 'Ends the run early. Default: none.'
          examples:
          - measure: gradient_norm
            below: 1e-6
        max_points:
          type:
          - integer
          - 'null'
          description: 'The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.'
          examples:
          - 10001
          minimum: 2
        verdict:
          type:
          - boolean
          - 'null'
          description: 'Whether to judge the rate. False leaves the verdict out, with its cost. Default: true.'
          examples:
          - true
        record:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Quantity'
          description: 'The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100.'
          examples:
          - - parameters
            - loss
            - gradient_norm
        checkpoint:
          type:
          - boolean
          - 'null'
          description: 'Whether to add a `checkpoint` to the reply. Default: false.'
          examples:
          - false
        resume:
          oneOf:
          - $ref: '#/components/schemas/Checkpoint'
          - type: 'null'
          description: 'A checkpoint of the same problem. The run goes on from it for `steps` more. Default: none.'
          examples:
          - null
        theme:
          oneOf:
          - $ref: '#/components/schemas/Theme'
          - type: 'null'
          description: 'With `format=svg`, the colours. Default: `light`.'
          examples:
          - light
        width:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.'
          examples:
          - 640
          maximum: 2400
          minimum: 280
        caption:
          type:
          - boolean
          - 'null'
          description: 'With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.'
          examples:
          - true
        loss_scale:
          oneOf:
          - $ref: '#/components/schemas/Scale'
          - type: 'null'
          description: 'The scale of an axis of loss. Default: `log` where a linear one would squash most points together.'
          examples:
          - linear
        chart:
          oneOf:
          - $ref: '#/components/schemas/Chart'
          - type: 'null'
          description: 'With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side.'
          examples:
          - path
        until:
          type:
          - integer
          - 'null'
          description: 'With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation.'
          examples:
          - 3
          minimum: 0
        format:
          type: string
          enum:
          - json
          description: The form of the reply. The other forms are described under the path that ends in them.
          examples:
          - json
      additionalProperties: false
    Tuned:
      type: object
      description: The best settings of the rules with momentum.
      required:
      - momentum
      - nesterov
      properties:
        momentum:
          $ref: '#/components/schemas/TunedRule'
          description: For heavy-ball momentum.
        nesterov:
          $ref: '#/components/schemas/TunedRule'
          description: For Nesterov's.
    TunedRule:
      type: object
      description: The best settings of a rule with momentum.
      required:
      - learning_rate
      - beta
      - contraction
      properties:
        learning_rate:
          type:
          - number
          - 'null'
          format: double
          description: Its rate.
        beta:
          type:
          - number
          - 'null'
          format: double
          description: Its momentum.
        contraction:
          type:
          - number
          - 'null'
          format: double
          description: The share of the distance that each step then leaves.
    Validation:
      type: object
      description: The loss on held-out data.
      required:
      - column
      - best
      - best_step
      properties:
        column:
          type: string
          description: What the log calls it.
        best:
          type: number
          format: double
          description: Its lowest value.
        best_step:
          type: number
          format: double
          description: The step or epoch of that value, as the log counts them; with no count, the loss's index from 0.
        last:
          type:
          - number
          - 'null'
          format: double
          description: Its last value; null if that is not finite.
    Variation:
      type: object
      description: 'One run of a comparison: what it changes in the shared problem. Null takes away a part that may be absent, such as a schedule.'
      properties:
        label:
          type:
          - string
          - 'null'
          description: 'Its name in the reply. Default: its optimiser and its rate.'
          examples:
          - momentum
        learning_rate:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: Its own rate.
          examples:
          - 0.1
        optimizer:
          oneOf:
          - $ref: '#/components/schemas/Optimizer'
          - type: 'null'
          description: Its own update rule.
          examples:
          - momentum
        convention:
          oneOf:
          - $ref: '#/components/schemas/Convention'
          - type: 'null'
          description: Its own convention.
          examples:
          - keras
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
          - type: 'null'
          description: Its own schedule.
          examples:
          - cosine: {}
        start:
          oneOf:
          - $ref: '#/components/schemas/PerParameter'
          - type: 'null'
          description: Its own start.
          examples:
          - 2
        warmup:
          type:
          - integer
          - 'null'
          description: Its own warm-up.
          minimum: 0
          examples:
          - 10
        clip:
          oneOf:
          - $ref: '#/components/schemas/Clip'
          - type: 'null'
          description: Its own clipping.
          examples:
          - norm: 1
        line_search:
          oneOf:
          - $ref: '#/components/schemas/LineSearch'
          - type: 'null'
          description: Its own line search.
          examples:
          - backtracking: {}
        rate_scale:
          type:
          - object
          - 'null'
          description: Its own factors on the rate.
          additionalProperties:
            $ref: '#/components/schemas/Real'
          propertyNames:
            type: string
          examples:
          - w: 0.5
        precision:
          oneOf:
          - $ref: '#/components/schemas/Precision'
          - type: 'null'
          description: Its own precision.
          examples:
          - float64
        guard:
          oneOf:
          - $ref: '#/components/schemas/Guard'
          - type: 'null'
          description: Its own guard.
          examples:
          - halve_on_rise
        noise:
          oneOf:
          - $ref: '#/components/schemas/Noise'
          - type: 'null'
          description: Its own noise.
          examples:
          - gaussian:
              sigma: 0.1
    Verdict:
      type: object
      description: What a rate does, however many steps are made. What does not apply, or is not known, is null.
      required:
      - behavior
      - basis
      - action
      - summary
      - advice
      properties:
        behavior:
          $ref: '#/components/schemas/Behavior'
          description: The behaviour; on a quadratic, that of the steepest direction that the start excites.
          examples:
          - stationary
        case:
          oneOf:
          - $ref: '#/components/schemas/Case'
          - type: 'null'
          description: Its letter.
          examples:
          - A
        converges:
          type:
          - boolean
          - 'null'
          description: Whether this start reaches a minimum.
        stable:
          type:
          - boolean
          - 'null'
          description: Whether every start does.
        speed:
          oneOf:
          - $ref: '#/components/schemas/Speed'
          - type: 'null'
          description: How quickly.
          examples:
          - fast
        basis:
          $ref: '#/components/schemas/Basis'
          description: How the verdict was reached.
          examples:
          - exact
        multiplier:
          type:
          - number
          - 'null'
          format: double
          description: 1 − rate · curvature, for the steepest excited direction.
        multipliers:
          type:
          - array
          - 'null'
          items:
            type:
            - number
            - 'null'
            format: double
          description: The same for every direction, flattest first.
        contraction:
          type:
          - number
          - 'null'
          format: double
          description: The share of the distance that is left after a step, in the slowest excited direction.
        critical_rate:
          type:
          - number
          - 'null'
          format: double
          description: On a quadratic, constant rates strictly below it converge from every start.
        condition_number:
          type:
          - number
          - 'null'
          format: double
          description: The largest curvature over the smallest above zero.
        action:
          $ref: '#/components/schemas/VerdictAction'
          description: What to do.
          examples:
          - keep
        suggested_rate:
          type:
          - number
          - 'null'
          format: double
          description: The rate to use instead, which was tried as it is printed here.
        summary:
          type: string
          description: What happens, in a sentence.
        advice:
          type: string
          description: What to do, in a sentence.
    VerdictAction:
      type: string
      description: 'What to do. `change_method`: no constant rate helps. `change_problem`: there is no minimum from this start.'
      enum:
      - keep
      - raise_rate
      - lower_rate
      - change_method
      - change_problem
    WindowRequest:
      type: object
      description: One side of a window. What is left out is chosen to cover the start and the minimum.
      properties:
        parameter:
          type:
          - string
          - 'null'
          description: 'The parameter that changes. Default: the first that the other axis does not take.'
          examples:
          - w
        from:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: Its first value.
          examples:
          - -2
        to:
          oneOf:
          - $ref: '#/components/schemas/Real'
          - type: 'null'
          description: Its last value.
          examples:
          - 2
        count:
          type:
          - integer
          - 'null'
          description: 'How many values. Default: 201 for a curve, 65 for each side of a grid.'
          examples:
          - 21
          minimum: 1
    Zone:
      type: object
      description: The rates between the zone before, or zero, and a fence.
      required:
      - behavior
      properties:
        behavior:
          $ref: '#/components/schemas/Behavior'
          description: What the rates strictly inside do.
          examples:
          - stationary
        up_to:
          type:
          - number
          - 'null'
          format: double
          description: The fence where it ends; null for the last zone.
        exact:
          type:
          - string
          - 'null'
          description: The fence as a fraction, where it is one. Sent as `learning_rate`, it lands exactly on the fence.
  responses:
    '400':
      description: The body is not JSON.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    '401':
      description: The server has an API key, and the request does not.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    '408':
      description: The request took too long to arrive.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    '413':
      description: The body is too large.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    '415':
      description: 'The body is compressed, and not as `Content-Encoding: gzip`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    '422':
      description: The request is wrong, or past a limit; `detail` says what to do.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    '503':
      description: The server is busy; try again after `Retry-After` seconds.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    '504':
      description: The work took too long, and was stopped.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: Needed only where the server was started with --api-key.
