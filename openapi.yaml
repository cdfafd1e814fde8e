openapi: 3.1.0
info: {description: 'Fit, predict, simulate and compare stochastic constraint grammars. The service keeps no state,
    so any request can safely be repeated, and the same request and seed give the same answer.


    Weights are penalties: harmony is Σ weight · violations, and lower is better. A grammar that `fit` returns goes
    unchanged into the other operations. Every error is an RFC 9457 problem document.', title: Harmonium, version: 0.1.0}
security:
- {}
- token: []
paths:
  /v1/design:
    post:
      operationId: design
      summary: Rank items by what their responses would tell
      description: 'Ranks a pool of items by the information that one response is expected to give, either about
        which of some rival grammars is true or about the parameters of a model. It keeps no state: send the responses
        so far with each call.'
      x-per-trial: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DesignRequest'}
            example:
              data:
                constraints: [NasSub, '*NC', '*[root m/n/ŋ', '*[root n/ŋ', '*[root ŋ', Unif-maŋ-other, Unif-paŋ-noun,
                  Unif-paŋ-res]
                tableaux:
                - input: /maŋ-other+p…/
                  factors: {prefix: maŋ-other, consonant: p}
                  candidates:
                  - output: ma-m…
                    outcome: substituted
                    violations: {'*[root m/n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: mam-p…
                    outcome: unsubstituted
                    violations: {NasSub: 1, '*NC': 1}
                - input: /paŋ-res+p…/
                  factors: {prefix: paŋ-res, consonant: p}
                  candidates:
                  - output: pa-m…
                    outcome: substituted
                    violations: {'*[root m/n/ŋ': 1, Unif-paŋ-res: 1}
                  - output: pam-p…
                    outcome: unsubstituted
                    violations: {NasSub: 1, '*NC': 1}
                - input: /paŋ-noun+t…/
                  factors: {prefix: paŋ-noun, consonant: t}
                  candidates:
                  - output: pa-n…
                    outcome: substituted
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, Unif-paŋ-noun: 1}
                  - output: pan-t…
                    outcome: unsubstituted
                    violations: {NasSub: 1, '*NC': 1}
                - input: /maŋ-other+k…/
                  factors: {prefix: maŋ-other, consonant: k}
                  candidates:
                  - output: ma-ŋ…
                    outcome: substituted
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, '*[root ŋ': 1, Unif-maŋ-other: 1}
                  - output: maŋ-k…
                    outcome: unsubstituted
                    violations: {NasSub: 1, '*NC': 1}
                - input: /maŋ-other+b…/
                  factors: {prefix: maŋ-other, consonant: b}
                  candidates:
                  - output: ma-m…
                    outcome: substituted
                    violations: {'*[root m/n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: mam-b…
                    outcome: unsubstituted
                    violations: {NasSub: 1}
                - input: /maŋ-other+d…/
                  factors: {prefix: maŋ-other, consonant: d}
                  candidates:
                  - output: ma-n…
                    outcome: substituted
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: man-d…
                    outcome: unsubstituted
                    violations: {NasSub: 1}
                - input: /maŋ-other+g…/
                  factors: {prefix: maŋ-other, consonant: g}
                  candidates:
                  - output: ma-ŋ…
                    outcome: substituted
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, '*[root ŋ': 1, Unif-maŋ-other: 1}
                  - output: maŋ-g…
                    outcome: unsubstituted
                    violations: {NasSub: 1}
              rivals:
              - name: as in the lexicon
                grammar:
                  framework: maxent
                  weights: {NasSub: 2.31, '*NC': 4.85, '*[root m/n/ŋ': 0.0, '*[root n/ŋ': 2.13, '*[root ŋ': 1.16,
                    Unif-maŋ-other: 0.0, Unif-paŋ-noun: 4.06, Unif-paŋ-res: 6.01}
              - name: no *NC
                grammar:
                  framework: maxent
                  weights: {NasSub: 2.31, '*NC': 0, '*[root m/n/ŋ': 0.0, '*[root n/ŋ': 2.13, '*[root ŋ': 1.16, Unif-maŋ-other: 0.0,
                    Unif-paŋ-noun: 4.06, Unif-paŋ-res: 6.01}
              responses:
              - {input: /maŋ-other+b…/, output: ma-m…}
              top: 3
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DesignAnswer'}
            application/x-ndjson:
              schema: {description: 'One object a line: any number of {"progress": Progress}, then {"result": the
                  answer} or {"problem": Problem}. Hanging up stops the work.'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '408': {$ref: '#/components/responses/Error408'}
        '413': {$ref: '#/components/responses/Error413'}
        '415': {$ref: '#/components/responses/Error415'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
        '504': {$ref: '#/components/responses/Error504'}
  /v1/fit:
    post:
      operationId: fit
      summary: Fit a grammar to observed frequencies
      description: Finds the grammar of a framework that best accounts for the data.
      x-per-trial: false
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/FitRequest'}
            example:
              data:
                constraints: [NasSub, '*NC', '*[root m/n/ŋ', '*[root n/ŋ', '*[root ŋ', Unif-maŋ-other, Unif-paŋ-noun,
                  Unif-paŋ-res]
                tableaux:
                - input: /maŋ-other+p…/
                  factors: {prefix: maŋ-other, consonant: p}
                  candidates:
                  - output: ma-m…
                    outcome: substituted
                    frequency: 65
                    violations: {'*[root m/n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: mam-p…
                    outcome: unsubstituted
                    frequency: 0
                    violations: {NasSub: 1, '*NC': 1}
                - input: /paŋ-res+p…/
                  factors: {prefix: paŋ-res, consonant: p}
                  candidates:
                  - output: pa-m…
                    outcome: substituted
                    frequency: 4.5
                    violations: {'*[root m/n/ŋ': 1, Unif-paŋ-res: 1}
                  - output: pam-p…
                    outcome: unsubstituted
                    frequency: 4.5
                    violations: {NasSub: 1, '*NC': 1}
                - input: /paŋ-noun+t…/
                  factors: {prefix: paŋ-noun, consonant: t}
                  candidates:
                  - output: pa-n…
                    outcome: substituted
                    frequency: 60.5
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, Unif-paŋ-noun: 1}
                  - output: pan-t…
                    outcome: unsubstituted
                    frequency: 29.5
                    violations: {NasSub: 1, '*NC': 1}
                - input: /maŋ-other+k…/
                  factors: {prefix: maŋ-other, consonant: k}
                  candidates:
                  - output: ma-ŋ…
                    outcome: substituted
                    frequency: 74.5
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, '*[root ŋ': 1, Unif-maŋ-other: 1}
                  - output: maŋ-k…
                    outcome: unsubstituted
                    frequency: 0.5
                    violations: {NasSub: 1, '*NC': 1}
                - input: /maŋ-other+b…/
                  factors: {prefix: maŋ-other, consonant: b}
                  candidates:
                  - output: ma-m…
                    outcome: substituted
                    frequency: 66
                    violations: {'*[root m/n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: mam-b…
                    outcome: unsubstituted
                    frequency: 6
                    violations: {NasSub: 1}
                - input: /maŋ-other+d…/
                  factors: {prefix: maŋ-other, consonant: d}
                  candidates:
                  - output: ma-n…
                    outcome: substituted
                    frequency: 7
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: man-d…
                    outcome: unsubstituted
                    frequency: 3
                    violations: {NasSub: 1}
                - input: /maŋ-other+g…/
                  factors: {prefix: maŋ-other, consonant: g}
                  candidates:
                  - output: ma-ŋ…
                    outcome: substituted
                    frequency: 0
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, '*[root ŋ': 1, Unif-maŋ-other: 1}
                  - output: maŋ-g…
                    outcome: unsubstituted
                    frequency: 13
                    violations: {NasSub: 1}
              model: {framework: maxent}
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FitAnswer'}
            application/x-ndjson:
              schema: {description: 'One object a line: any number of {"progress": Progress}, then {"result": the
                  answer} or {"problem": Problem}. Hanging up stops the work.'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '408': {$ref: '#/components/responses/Error408'}
        '413': {$ref: '#/components/responses/Error413'}
        '415': {$ref: '#/components/responses/Error415'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
        '504': {$ref: '#/components/responses/Error504'}
  /v1/predict:
    post:
      operationId: predict
      summary: Probabilities of candidates under a grammar
      description: Gives each candidate's probability and, if the data have frequencies, their log likelihood.
      x-per-trial: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PredictRequest'}
            example:
              data:
                constraints: [NasSub, '*NC', '*[root m/n/ŋ', '*[root n/ŋ', '*[root ŋ', Unif-maŋ-other, Unif-paŋ-noun,
                  Unif-paŋ-res]
                tableaux:
                - input: /maŋ-other+p…/
                  factors: {prefix: maŋ-other, consonant: p}
                  candidates:
                  - output: ma-m…
                    outcome: substituted
                    frequency: 65
                    violations: {'*[root m/n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: mam-p…
                    outcome: unsubstituted
                    frequency: 0
                    violations: {NasSub: 1, '*NC': 1}
                - input: /paŋ-res+p…/
                  factors: {prefix: paŋ-res, consonant: p}
                  candidates:
                  - output: pa-m…
                    outcome: substituted
                    frequency: 4.5
                    violations: {'*[root m/n/ŋ': 1, Unif-paŋ-res: 1}
                  - output: pam-p…
                    outcome: unsubstituted
                    frequency: 4.5
                    violations: {NasSub: 1, '*NC': 1}
                - input: /paŋ-noun+t…/
                  factors: {prefix: paŋ-noun, consonant: t}
                  candidates:
                  - output: pa-n…
                    outcome: substituted
                    frequency: 60.5
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, Unif-paŋ-noun: 1}
                  - output: pan-t…
                    outcome: unsubstituted
                    frequency: 29.5
                    violations: {NasSub: 1, '*NC': 1}
                - input: /maŋ-other+k…/
                  factors: {prefix: maŋ-other, consonant: k}
                  candidates:
                  - output: ma-ŋ…
                    outcome: substituted
                    frequency: 74.5
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, '*[root ŋ': 1, Unif-maŋ-other: 1}
                  - output: maŋ-k…
                    outcome: unsubstituted
                    frequency: 0.5
                    violations: {NasSub: 1, '*NC': 1}
                - input: /maŋ-other+b…/
                  factors: {prefix: maŋ-other, consonant: b}
                  candidates:
                  - output: ma-m…
                    outcome: substituted
                    frequency: 66
                    violations: {'*[root m/n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: mam-b…
                    outcome: unsubstituted
                    frequency: 6
                    violations: {NasSub: 1}
                - input: /maŋ-other+d…/
                  factors: {prefix: maŋ-other, consonant: d}
                  candidates:
                  - output: ma-n…
                    outcome: substituted
                    frequency: 7
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: man-d…
                    outcome: unsubstituted
                    frequency: 3
                    violations: {NasSub: 1}
                - input: /maŋ-other+g…/
                  factors: {prefix: maŋ-other, consonant: g}
                  candidates:
                  - output: ma-ŋ…
                    outcome: substituted
                    frequency: 0
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, '*[root ŋ': 1, Unif-maŋ-other: 1}
                  - output: maŋ-g…
                    outcome: unsubstituted
                    frequency: 13
                    violations: {NasSub: 1}
              grammar:
                framework: maxent
                weights: {NasSub: 2.31, '*NC': 4.85, '*[root m/n/ŋ': 0.0, '*[root n/ŋ': 2.13, '*[root ŋ': 1.16,
                  Unif-maŋ-other: 0.0, Unif-paŋ-noun: 4.06, Unif-paŋ-res: 6.01}
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PredictAnswer'}
            application/x-ndjson:
              schema: {description: 'One object a line: any number of {"progress": Progress}, then {"result": the
                  answer} or {"problem": Problem}. Hanging up stops the work.'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '408': {$ref: '#/components/responses/Error408'}
        '413': {$ref: '#/components/responses/Error413'}
        '415': {$ref: '#/components/responses/Error415'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
        '504': {$ref: '#/components/responses/Error504'}
  /v1/simulate:
    post:
      operationId: simulate
      summary: Sample responses from a grammar
      description: Evaluates each tableau some number of times, for one participant or many, and gives the counts
        as data that are ready to fit. It can also list the response on each trial.
      x-per-trial: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SimulateRequest'}
            example:
              data:
                constraints: [NasSub, '*NC', '*[root m/n/ŋ', '*[root n/ŋ', '*[root ŋ', Unif-maŋ-other, Unif-paŋ-noun,
                  Unif-paŋ-res]
                tableaux:
                - input: /maŋ-other+p…/
                  factors: {prefix: maŋ-other, consonant: p}
                  candidates:
                  - output: ma-m…
                    outcome: substituted
                    frequency: 65
                    violations: {'*[root m/n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: mam-p…
                    outcome: unsubstituted
                    frequency: 0
                    violations: {NasSub: 1, '*NC': 1}
                - input: /paŋ-res+p…/
                  factors: {prefix: paŋ-res, consonant: p}
                  candidates:
                  - output: pa-m…
                    outcome: substituted
                    frequency: 4.5
                    violations: {'*[root m/n/ŋ': 1, Unif-paŋ-res: 1}
                  - output: pam-p…
                    outcome: unsubstituted
                    frequency: 4.5
                    violations: {NasSub: 1, '*NC': 1}
                - input: /paŋ-noun+t…/
                  factors: {prefix: paŋ-noun, consonant: t}
                  candidates:
                  - output: pa-n…
                    outcome: substituted
                    frequency: 60.5
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, Unif-paŋ-noun: 1}
                  - output: pan-t…
                    outcome: unsubstituted
                    frequency: 29.5
                    violations: {NasSub: 1, '*NC': 1}
                - input: /maŋ-other+k…/
                  factors: {prefix: maŋ-other, consonant: k}
                  candidates:
                  - output: ma-ŋ…
                    outcome: substituted
                    frequency: 74.5
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, '*[root ŋ': 1, Unif-maŋ-other: 1}
                  - output: maŋ-k…
                    outcome: unsubstituted
                    frequency: 0.5
                    violations: {NasSub: 1, '*NC': 1}
                - input: /maŋ-other+b…/
                  factors: {prefix: maŋ-other, consonant: b}
                  candidates:
                  - output: ma-m…
                    outcome: substituted
                    frequency: 66
                    violations: {'*[root m/n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: mam-b…
                    outcome: unsubstituted
                    frequency: 6
                    violations: {NasSub: 1}
                - input: /maŋ-other+d…/
                  factors: {prefix: maŋ-other, consonant: d}
                  candidates:
                  - output: ma-n…
                    outcome: substituted
                    frequency: 7
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, Unif-maŋ-other: 1}
                  - output: man-d…
                    outcome: unsubstituted
                    frequency: 3
                    violations: {NasSub: 1}
                - input: /maŋ-other+g…/
                  factors: {prefix: maŋ-other, consonant: g}
                  candidates:
                  - output: ma-ŋ…
                    outcome: substituted
                    frequency: 0
                    violations: {'*[root m/n/ŋ': 1, '*[root n/ŋ': 1, '*[root ŋ': 1, Unif-maŋ-other: 1}
                  - output: maŋ-g…
                    outcome: unsubstituted
                    frequency: 13
                    violations: {NasSub: 1}
              grammar:
                framework: maxent
                weights: {NasSub: 2.31, '*NC': 4.85, '*[root m/n/ŋ': 0.0, '*[root n/ŋ': 2.13, '*[root ŋ': 1.16,
                  Unif-maŋ-other: 0.0, Unif-paŋ-noun: 4.06, Unif-paŋ-res: 6.01}
              trials: 100
              seed: 1
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SimulateAnswer'}
            application/x-ndjson:
              schema: {description: 'One object a line: any number of {"progress": Progress}, then {"result": the
                  answer} or {"problem": Problem}. Hanging up stops the work.'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '408': {$ref: '#/components/responses/Error408'}
        '413': {$ref: '#/components/responses/Error413'}
        '415': {$ref: '#/components/responses/Error415'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '500': {$ref: '#/components/responses/Error500'}
        '503': {$ref: '#/components/responses/Error503'}
        '504': {$ref: '#/components/responses/Error504'}
  /v1/limits:
    get:
      operationId: limits
      summary: What this server admits
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Limits'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
  /healthz:
    get:
      operationId: health
      summary: Whether the server is ready
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        '503': {$ref: '#/components/responses/Error503'}
      security: []
  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            text/plain:
              schema: {type: string}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '429': {$ref: '#/components/responses/Error429'}
components:
  schemas:
    Progress:
      description: How far a long request has come.
      type: object
      properties:
        stage: {type: string, description: 'What is being counted, such as `folds`.'}
        done: {type: integer, description: How many are finished.}
        total: {type: integer, description: How many there are; 0 while that is unknown.}
      required: [done, stage, total]
      additionalProperties: false
    Fault:
      description: One thing wrong with a request.
      type: object
      properties:
        pointer: {type: string, description: 'Where, as a JSON Pointer; empty for the whole request.'}
        detail: {type: string, description: 'What is wrong, and what to do.'}
      required: [detail, pointer]
      additionalProperties: false
    Problem:
      description: An RFC 9457 problem document.
      type: object
      properties:
        type: {type: string, description: 'Always `about:blank`: the status tells the kind.'}
        title: {type: string, description: The name of the status.}
        status: {type: integer, description: The HTTP status.}
        detail: {type: string, description: 'The first error, with its place.'}
        errors:
          type: array
          description: Up to 20 errors.
          items: {$ref: '#/components/schemas/Fault'}
      required: [detail, errors, status, title, type]
      additionalProperties: false
    Candidate:
      description: One row of a tableau.
      type: object
      properties:
        output: {type: string, description: The candidate's label.}
        violations:
          description: A full list in the order of `constraints`, or an object by name with 0 for the rest.
          anyOf:
          - type: array
            items: {type: number}
          - type: object
            maxProperties: 5000
            additionalProperties: {type: number}
        frequency: {type: number, minimum: 0.0, description: How often it was observed; may be fractional.}
        outcome: {type: string, description: 'A label shared across tableaux, for plots and the decision tree.'}
        overt: {type: string, description: Candidates of a tableau that share this are analyses of one observed
            form.}
      required: [output, violations]
      additionalProperties: false
    Tableau:
      description: One competition. Two tableaux with the same input stay two competitions.
      type: object
      properties:
        input: {type: string, description: The input's label.}
        candidates:
          type: array
          minItems: 1
          description: The competitors.
          items: {$ref: '#/components/schemas/Candidate'}
        factors:
          type: object
          maxProperties: 100
          description: Labels for grouping and plotting, by factor. A number is read as its text.
          additionalProperties:
            anyOf:
            - {type: string}
            - {type: number}
        weight: {type: number, minimum: 0.0, description: Multiplies the tableau's frequencies.}
      required: [candidates, input]
      additionalProperties: false
    Data:
      description: Tableaux on a common set of constraints.
      type: object
      properties:
        constraints:
          type: array
          minItems: 0
          maxItems: 5000
          description: The constraints' names.
          items: {type: string}
          uniqueItems: true
        tableaux:
          type: array
          minItems: 1
          description: The tableaux.
          items: {$ref: '#/components/schemas/Tableau'}
        weighting:
          type: string
          default: tokens
          enum: [tokens, tableaux]
          description: With `tableaux`, each one's frequencies are scaled to sum to 1.
        violation_sign:
          type: string
          enum: [positive, negative]
          description: Whether a violation is written 1 or −1. Required if every non-zero cell is negative.
      required: [constraints, tableaux]
      additionalProperties: false
    DecisionTreeGrammar:
      description: The target outcome's probability is a product, with one term for each factor.
      type: object
      properties:
        ignored:
          type: array
          default: []
          minItems: 0
          maxItems: 5000
          description: Constraints in the data that the grammar leaves out.
          items: {type: string}
          uniqueItems: true
        framework:
          type: string
          enum: [decision_tree]
          description: The framework.
        target: {type: string, description: The `outcome` whose probability is the product.}
        probabilities:
          type: object
          maxProperties: 100
          description: By factor, then by level.
          additionalProperties:
            type: object
            maxProperties: 5000
            additionalProperties: {type: number, minimum: 0.0, maximum: 1.0}
      required: [framework, probabilities, target]
      additionalProperties: false
    MaxEntGrammar:
      description: 'Maximum entropy: probability is proportional to exp(−harmony / temperature).'
      type: object
      properties:
        ignored:
          type: array
          default: []
          minItems: 0
          maxItems: 5000
          description: Constraints in the data that the grammar leaves out.
          items: {type: string}
          uniqueItems: true
        framework:
          type: string
          enum: [maxent]
          description: The framework.
        temperature: {type: number, default: 1.0, minimum: 1.0e-09, description: Divides every harmony.}
        weights:
          type: object
          maxProperties: 5000
          description: Penalties, by constraint.
          additionalProperties: {type: number}
      required: [framework, weights]
      additionalProperties: false
    HarmonyNoise:
      description: The noise e of Noisy Harmonic Grammar, and where it enters.
      type: object
      properties:
        sd: {type: number, default: 2.0, minimum: 1.0e-09, description: Its standard deviation.}
        scope:
          type: string
          default: constraint
          enum: [constraint, cell, candidate]
          description: e is drawn once for each constraint, cell or candidate.
        stage:
          type: string
          default: pre
          enum: [pre, post]
          description: e is added before or after multiplying by violations.
        zero_cells: {type: boolean, default: false, description: Whether `post` noise also enters empty cells.}
        distribution:
          type: string
          default: normal
          enum: [normal, half_normal]
          description: '`half_normal` is the absolute value of N(0, sd²), as in OTSoft.'
      additionalProperties: false
    NoisyHGGrammar:
      description: 'Noisy Harmonic Grammar: the lowest harmony wins, after noise.'
      type: object
      properties:
        ignored:
          type: array
          default: []
          minItems: 0
          maxItems: 5000
          description: Constraints in the data that the grammar leaves out.
          items: {type: string}
          uniqueItems: true
        framework:
          type: string
          enum: [noisy_hg]
          description: The framework.
        noise: {description: 'By default N(0, 2²), added to each weight.', $ref: '#/components/schemas/HarmonyNoise'}
        noisy_weights:
          type: string
          default: clipped
          enum: [clipped, unbounded, exponential, clipped_at_1]
          description: A noisy weight is max(w + e, 0), w + e, exp(w + e) or max(w + e, 1).
        ties:
          type: string
          default: split
          enum: [split, redraw]
          description: '`redraw` leaves out draws in which different candidates tie for best.'
        weights:
          type: object
          maxProperties: 5000
          description: Penalties, by constraint; their logarithms if `exponential`.
          additionalProperties: {type: number}
      required: [framework, weights]
      additionalProperties: false
    RankingNoise:
      description: The Gaussian noise added to each ranking value.
      type: object
      properties:
        sd: {type: number, default: 2.0, minimum: 1.0e-09, description: Its standard deviation.}
      additionalProperties: false
    StochasticOTGrammar:
      description: 'Stochastic OT: at each evaluation, constraints are ranked by their values plus noise.'
      type: object
      properties:
        ignored:
          type: array
          default: []
          minItems: 0
          maxItems: 5000
          description: Constraints in the data that the grammar leaves out.
          items: {type: string}
          uniqueItems: true
        framework:
          type: string
          enum: [stochastic_ot]
          description: The framework.
        noise: {description: The evaluation noise., $ref: '#/components/schemas/RankingNoise'}
        ranking_values:
          type: object
          maxProperties: 5000
          description: By constraint. Only their differences matter.
          additionalProperties: {type: number}
      required: [framework, ranking_values]
      additionalProperties: false
    Grammar:
      description: Chosen by `framework`.
      oneOf:
      - {$ref: '#/components/schemas/DecisionTreeGrammar'}
      - {$ref: '#/components/schemas/MaxEntGrammar'}
      - {$ref: '#/components/schemas/NoisyHGGrammar'}
      - {$ref: '#/components/schemas/StochasticOTGrammar'}
      discriminator:
        propertyName: framework
        mapping: {decision_tree: '#/components/schemas/DecisionTreeGrammar', maxent: '#/components/schemas/MaxEntGrammar',
          noisy_hg: '#/components/schemas/NoisyHGGrammar', stochastic_ot: '#/components/schemas/StochasticOTGrammar'}
    Rival:
      description: A grammar that may be the true one.
      type: object
      properties:
        name: {type: string, description: Its name in the answer.}
        grammar: {description: 'A grammar, as `fit` returns it.', $ref: '#/components/schemas/Grammar'}
        prior: {type: number, default: 1.0, minimum: 1.0e-09, description: 'Its odds before the responses, against
            the rest.'}
      required: [grammar, name]
      additionalProperties: false
    Prior:
      description: A Gaussian prior, whose penalty is Σ (w − μ)² / (2σ²).
      type: object
      properties:
        mu:
          description: 0 by default, or 100 for ranking values. One number, or numbers by name with the default
            for the rest.
          anyOf:
          - {type: number}
          - type: object
            maxProperties: 5000
            additionalProperties: {type: number}
        sigma:
          description: 100 by default. One number, or numbers by name with the default for the rest.
          anyOf:
          - {type: number, minimum: 1.0e-09}
          - type: object
            maxProperties: 5000
            additionalProperties: {type: number, minimum: 1.0e-09}
      additionalProperties: false
    Bounds:
      description: Limits on the parameters; null is no limit, and equal limits fix a parameter.
      type: object
      properties:
        lower:
          description: By default 0 for weights, and none for ranking values. One number, or numbers by name with
            the default for the rest.
          anyOf:
          - {type: number}
          - type: object
            maxProperties: 5000
            additionalProperties:
              type: [number, 'null']
          - {type: 'null'}
        upper:
          description: None by default. One number, or numbers by name with the default for the rest.
          anyOf:
          - {type: number}
          - type: object
            maxProperties: 5000
            additionalProperties:
              type: [number, 'null']
          - {type: 'null'}
      additionalProperties: false
    TreeLearner:
      description: Maximise the log likelihood, which has a single peak.
      type: object
      properties:
        method:
          type: string
          default: ml
          enum: [ml]
          description: The learner.
      additionalProperties: false
    DecisionTreeModel:
      description: 'Fit a decision tree to two-candidate tableaux. Its parameters are named `factor: level`.'
      type: object
      properties:
        framework:
          type: string
          enum: [decision_tree]
          description: The framework.
        target: {type: string, description: The `outcome` whose probability is the product.}
        factors:
          type: array
          minItems: 1
          maxItems: 100
          description: The factors to use; all by default.
          items: {type: string}
          uniqueItems: true
        prior:
          description: On the probabilities; none by default.
          anyOf:
          - {$ref: '#/components/schemas/Prior'}
          - {type: 'null'}
        bounds: {description: 'Limits on the probabilities, within 0 and 1.', $ref: '#/components/schemas/Bounds'}
        learner:
          description: Chosen by `method`, `ml` by default.
          anyOf:
          - {$ref: '#/components/schemas/TreeLearner'}
      required: [framework, target]
      additionalProperties: false
    MaximumLikelihood:
      description: Maximise the log likelihood, less the prior's penalty.
      type: object
      properties:
        method:
          type: string
          default: ml
          enum: [ml]
          description: The learner.
        restarts:
          type: [integer, 'null']
          minimum: 0
          maximum: 10000
          description: Further searches from random starts. By default, as many as the model calls for.
      additionalProperties: false
    Learner:
      description: Chosen by `method`, `ml` by default.
      anyOf:
      - {$ref: '#/components/schemas/MaximumLikelihood'}
    MaxEntModel:
      description: Fit a maximum entropy grammar.
      type: object
      properties:
        constraints:
          type: array
          minItems: 1
          maxItems: 5000
          description: The constraints to use; all by default.
          items: {type: string}
          uniqueItems: true
        prior:
          description: null is plain maximum likelihood.
          anyOf:
          - {$ref: '#/components/schemas/Prior'}
          - {type: 'null'}
        bounds: {description: Limits on the parameters., $ref: '#/components/schemas/Bounds'}
        learner: {description: How to fit; `ml` by default., $ref: '#/components/schemas/Learner'}
        framework:
          type: string
          enum: [maxent]
          description: The framework.
        temperature: {type: number, default: 1.0, minimum: 1.0e-09, description: Divides every harmony.}
      required: [framework]
      additionalProperties: false
    NoisyHGModel:
      description: Fit a Noisy Harmonic Grammar.
      type: object
      properties:
        constraints:
          type: array
          minItems: 1
          maxItems: 5000
          description: The constraints to use; all by default.
          items: {type: string}
          uniqueItems: true
        prior:
          description: null is plain maximum likelihood.
          anyOf:
          - {$ref: '#/components/schemas/Prior'}
          - {type: 'null'}
        bounds: {description: Limits on the parameters., $ref: '#/components/schemas/Bounds'}
        learner: {description: How to fit; `ml` by default., $ref: '#/components/schemas/Learner'}
        framework:
          type: string
          enum: [noisy_hg]
          description: The framework.
        noise: {description: 'By default N(0, 2²), added to each weight.', $ref: '#/components/schemas/HarmonyNoise'}
        noisy_weights:
          type: string
          default: clipped
          enum: [clipped, unbounded, exponential, clipped_at_1]
          description: A noisy weight is max(w + e, 0), w + e, exp(w + e) or max(w + e, 1).
        ties:
          type: string
          default: split
          enum: [split, redraw]
          description: '`redraw` leaves out draws in which different candidates tie for best.'
      required: [framework]
      additionalProperties: false
    StochasticOTModel:
      description: Fit a Stochastic OT grammar.
      type: object
      properties:
        constraints:
          type: array
          minItems: 1
          maxItems: 5000
          description: The constraints to use; all by default.
          items: {type: string}
          uniqueItems: true
        prior:
          description: null is plain maximum likelihood.
          anyOf:
          - {$ref: '#/components/schemas/Prior'}
          - {type: 'null'}
        bounds: {description: Limits on the parameters., $ref: '#/components/schemas/Bounds'}
        learner: {description: How to fit; `ml` by default., $ref: '#/components/schemas/Learner'}
        framework:
          type: string
          enum: [stochastic_ot]
          description: The framework.
        noise: {description: The evaluation noise., $ref: '#/components/schemas/RankingNoise'}
      required: [framework]
      additionalProperties: false
    Model:
      description: Chosen by `framework`.
      oneOf:
      - {$ref: '#/components/schemas/DecisionTreeModel'}
      - {$ref: '#/components/schemas/MaxEntModel'}
      - {$ref: '#/components/schemas/NoisyHGModel'}
      - {$ref: '#/components/schemas/StochasticOTModel'}
      discriminator:
        propertyName: framework
        mapping: {decision_tree: '#/components/schemas/DecisionTreeModel', maxent: '#/components/schemas/MaxEntModel',
          noisy_hg: '#/components/schemas/NoisyHGModel', stochastic_ot: '#/components/schemas/StochasticOTModel'}
    TrialResponse:
      description: The response on one trial.
      type: object
      properties:
        input: {type: string, description: The item's input.}
        output: {type: string, description: The candidate chosen.}
        tableau: {type: integer, description: 'The item''s position in `data`, from 0; needed where inputs repeat.'}
        trial: {type: integer, description: The trial's number.}
        participant: {type: string, description: 'The participant, where there are several.'}
        outcome: {type: string, description: 'The candidate''s outcome, if it has one.'}
        overt: {type: string, description: 'The candidate''s overt form, if it has one.'}
      required: [input, output]
      additionalProperties: false
    DesignRequest:
      description: A pool of items, what is to be found out, and the responses so far.
      type: object
      properties:
        data: {description: The pool of items. Their frequencies are not used., $ref: '#/components/schemas/Data'}
        rivals:
          type: array
          minItems: 2
          maxItems: 1000
          description: To find out which of these grammars is true.
          items: {$ref: '#/components/schemas/Rival'}
        model: {description: 'In place of `rivals`: to find out this model''s parameters.', $ref: '#/components/schemas/Model'}
        observed: {description: 'With `model`: data already collected, such as a pilot study.', $ref: '#/components/schemas/Data'}
        responses:
          type: array
          default: []
          minItems: 0
          maxItems: 100000
          description: The responses so far, to items of the pool.
          items: {$ref: '#/components/schemas/TrialResponse'}
        repeat: {type: boolean, default: true, description: Whether an item with a response may be offered again.}
        top: {type: integer, default: 10, minimum: 1, maximum: 1000000000, description: How many items to list at
            most.}
        lapse: {type: number, minimum: 0.0, maximum: 0.99, description: 'The chance of a random response: by default
            0 for MaxEnt alone, otherwise 2e-5.'}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: 'For simulation, and for
            the restarts of a fit.'}
      required: [data]
      additionalProperties: false
    Notice:
      description: Something to know before using the numbers.
      type: object
      properties:
        code: {type: string, description: A stable name for the kind of warning.}
        message: {type: string, description: The warning in plain words.}
      required: [code, message]
      additionalProperties: false
    RankedItem:
      description: An item, and what a response to it is worth.
      type: object
      properties:
        tableau: {type: integer, description: 'Its position in `data`, from 0.'}
        input: {type: string, description: Its input.}
        information: {type: number, description: 'The information expected from one response, in bits.'}
      required: [information, input, tableau]
      additionalProperties: false
    RivalPosterior:
      description: How far the responses so far support a rival.
      type: object
      properties:
        name: {type: string, description: As in the request.}
        probability: {type: number, description: 'That it is the true one, supposing that one rival is.'}
      required: [name, probability]
      additionalProperties: false
    DesignAnswer:
      description: The items to present next.
      type: object
      properties:
        warnings:
          type: array
          description: Empty when all is well.
          items: {$ref: '#/components/schemas/Notice'}
        settings:
          type: object
          description: The request's settings, with defaults filled in.
          additionalProperties: {}
        version: {type: string, description: The service's version.}
        seed: {type: integer, description: 'The seed used, in operations where chance can play a part.'}
        items:
          type: array
          description: Best first; ties go to the item with fewer responses. Empty when none is left.
          items: {$ref: '#/components/schemas/RankedItem'}
        rivals:
          type: array
          description: 'With `rivals`: in the same order.'
          items: {$ref: '#/components/schemas/RivalPosterior'}
        grammar: {description: 'With `model`: fitted to `observed` and `responses` together.', $ref: '#/components/schemas/Grammar'}
        method:
          type: string
          enum: [exact, simulated]
          description: How probabilities were computed.
      required: [items, method, settings, version, warnings]
      additionalProperties: false
    FitRequest:
      description: Observed tableaux, and the model to fit to them.
      type: object
      properties:
        data: {description: 'The tableaux, with frequencies.', $ref: '#/components/schemas/Data'}
        model: {description: 'The framework to fit, and its settings.', $ref: '#/components/schemas/Model'}
        lapse: {type: number, minimum: 0.0, maximum: 0.99, description: 'The chance of a random response: by default
            0 for MaxEnt alone, otherwise 2e-5.'}
        predictions: {type: boolean, default: true, description: Whether the answer includes the predictions.}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: For restarts and simulation.}
      required: [data, model]
      additionalProperties: false
    Parameter:
      description: One weight, ranking value or probability.
      type: object
      properties:
        name: {type: string, description: 'Its constraint, or its factor and level.'}
        estimate: {type: number, description: The fitted value.}
        standard_error:
          type: [number, 'null']
          description: null where it would mislead.
        status:
          type: string
          enum: [estimated, fixed, at_bound, unidentified, prior_only]
          description: What holds it at its value.
      required: [estimate, name, standard_error, status]
      additionalProperties: false
    CandidatePrediction:
      description: One candidate's chance of winning, beside what was observed.
      type: object
      properties:
        output: {type: string, description: The candidate's label.}
        probability: {type: number, description: 'p itself, with no lapse.'}
        standard_error: {type: number, description: 'The simulation error of the probability, when simulated.'}
        harmony: {type: number, description: 'Σ weight · violations before noise, in weighted frameworks.'}
        frequency: {type: number, description: 'The count after any weighting, when the data have observations.'}
        observed: {type: number, description: 'Its share of the tableau''s frequency, when that is above 0.'}
        outcome: {type: string, description: As in the data.}
        overt: {type: string, description: As in the data.}
        form_probability: {type: number, description: 'With hidden structure: the probability of the whole form.'}
      required: [output, probability]
      additionalProperties: false
    Prediction:
      description: The predictions for one tableau.
      type: object
      properties:
        input: {type: string, description: The input's label.}
        factors:
          type: object
          maxProperties: 5000
          description: As in the data.
          additionalProperties: {type: string}
        candidates:
          type: array
          description: In the data's order.
          items: {$ref: '#/components/schemas/CandidatePrediction'}
      required: [candidates, input]
      additionalProperties: false
    FitAnswer:
      description: A fitted grammar, and how well it fits.
      type: object
      properties:
        warnings:
          type: array
          description: Empty when all is well.
          items: {$ref: '#/components/schemas/Notice'}
        settings:
          type: object
          description: The request's settings, with defaults filled in.
          additionalProperties: {}
        version: {type: string, description: The service's version.}
        seed: {type: integer, description: 'The seed used, in operations where chance can play a part.'}
        method:
          type: string
          enum: [exact, simulated]
          description: '`exact` is within 1e-6 of p.'
        log_likelihood:
          type: [number, 'null']
          description: Σ frequency · ln((1 − lapse)p + lapse/n); null without frequencies.
        log_likelihood_standard_error:
          type: [number, 'null']
          description: The simulation error of the log likelihood; null when exact.
        grammar: {description: 'Ready for `predict`, `simulate` and `compare`.', $ref: '#/components/schemas/Grammar'}
        n_parameters: {type: integer, description: How many parameters the data identify.}
        n_parameters_nominal: {type: integer, description: How many were free to vary.}
        n_observations: {type: number, description: The sum of the frequencies.}
        converged: {type: boolean, description: Whether the search reached an optimum.}
        parameters:
          type: array
          description: In the data's order.
          items: {$ref: '#/components/schemas/Parameter'}
        predictions:
          type: array
          description: In the data's order.
          items: {$ref: '#/components/schemas/Prediction'}
      required: [converged, grammar, log_likelihood, log_likelihood_standard_error, method, n_observations, n_parameters,
        n_parameters_nominal, parameters, settings, version, warnings]
      additionalProperties: false
    PredictRequest:
      description: Tableaux, and the grammar that evaluates them.
      type: object
      properties:
        data: {description: The tableaux., $ref: '#/components/schemas/Data'}
        grammar: {description: 'A grammar, as `fit` returns it.', $ref: '#/components/schemas/Grammar'}
        lapse: {type: number, minimum: 0.0, maximum: 0.99, description: 'The chance of a random response: by default
            0 for MaxEnt alone, otherwise 2e-5.'}
        standard_error: {type: number, default: 0.001, minimum: 1.0e-05, maximum: 0.1, description: 'The precision
            to reach, where probabilities must be simulated.'}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: For simulation.}
      required: [data, grammar]
      additionalProperties: false
    PredictAnswer:
      description: Each candidate's probability.
      type: object
      properties:
        warnings:
          type: array
          description: Empty when all is well.
          items: {$ref: '#/components/schemas/Notice'}
        settings:
          type: object
          description: The request's settings, with defaults filled in.
          additionalProperties: {}
        version: {type: string, description: The service's version.}
        seed: {type: integer, description: 'The seed used, in operations where chance can play a part.'}
        method:
          type: string
          enum: [exact, simulated]
          description: '`exact` is within 1e-6 of p.'
        log_likelihood:
          type: [number, 'null']
          description: Σ frequency · ln((1 − lapse)p + lapse/n); null without frequencies.
        log_likelihood_standard_error:
          type: [number, 'null']
          description: The simulation error of the log likelihood; null when exact.
        predictions:
          type: array
          description: In the data's order.
          items: {$ref: '#/components/schemas/Prediction'}
      required: [log_likelihood, log_likelihood_standard_error, method, predictions, settings, version, warnings]
      additionalProperties: false
    SimulateRequest:
      description: Tableaux, and the grammar that responds to them.
      type: object
      properties:
        data: {description: The items. Their frequencies are not used., $ref: '#/components/schemas/Data'}
        grammar: {description: 'A grammar, as `fit` returns it.', $ref: '#/components/schemas/Grammar'}
        trials: {type: integer, default: 1, minimum: 1, maximum: 1000000000, description: 'How many times each tableau
            is evaluated, for each participant.'}
        trial: {type: integer, default: 1, minimum: 0, maximum: 1000000000, description: 'The number of the first
            trial. A draw depends on the seed, the item and this number.'}
        responses: {type: boolean, default: false, description: Whether the answer lists each trial's response.}
        participants: {type: integer, minimum: 1, maximum: 100000, description: 'Repeats the tableaux for so many
            participants, numbered in the factor `participant`.'}
        participant_sd:
          description: The standard deviation of weights or ranking values between participants. One number, or
            numbers by name with 0 for the rest.
          anyOf:
          - {type: number, minimum: 0.0, maximum: 1000000.0}
          - type: object
            maxProperties: 5000
            additionalProperties: {type: number, minimum: 0.0, maximum: 1000000.0}
        seed: {type: integer, minimum: 0, maximum: 2147483647, description: 'By default a fresh one, which the answer
            gives.'}
      required: [data, grammar]
      additionalProperties: false
    Participant:
      description: How one simulated participant differs from the grammar.
      type: object
      properties:
        participant: {type: string, description: The participant's number.}
        offsets:
          type: object
          maxProperties: 5000
          description: Added to the weights or ranking values.
          additionalProperties: {type: number}
      required: [offsets, participant]
      additionalProperties: false
    SimulateAnswer:
      description: Simulated data.
      type: object
      properties:
        warnings:
          type: array
          description: Empty when all is well.
          items: {$ref: '#/components/schemas/Notice'}
        settings:
          type: object
          description: The request's settings, with defaults filled in.
          additionalProperties: {}
        version: {type: string, description: The service's version.}
        seed: {type: integer, description: 'The seed used, in operations where chance can play a part.'}
        data: {description: 'The tableaux with sampled counts as frequencies, ready to be fitted.', $ref: '#/components/schemas/Data'}
        responses:
          type: array
          description: 'If asked for: by participant, tableau and trial.'
          items: {$ref: '#/components/schemas/TrialResponse'}
        participants:
          type: array
          description: With `participant_sd`.
          items: {$ref: '#/components/schemas/Participant'}
      required: [data, settings, version, warnings]
      additionalProperties: false
    Limits:
      description: What this server admits from the caller.
      type: object
      properties:
        max_bytes: {type: integer, description: 'The largest body, both as sent and once decompressed.'}
        max_depth: {type: integer, description: How deeply JSON may be nested.}
        max_cells: {type: integer, description: The most candidates times constraints in one set of tableaux.}
        max_work: {type: number, description: 'The most estimated work, in seconds of one core.'}
        deadline: {type: number, description: 'Seconds after which a request is stopped, with 504.'}
        workers: {type: integer, description: How many long requests run at once.}
        queue: {type: integer, description: How many more may wait; past that the answer is 503.}
        rate:
          type: [number, 'null']
          description: Requests a second, past which the answer is 429.
      required: [deadline, max_bytes, max_cells, max_depth, max_work, queue, rate, workers]
      additionalProperties: false
    Health:
      description: The server is ready.
      type: object
      properties:
        status: {type: string, description: Always `ok`.}
        version: {type: string, description: The service's version.}
      required: [status, version]
      additionalProperties: false
  responses:
    Error400:
      description: The body cannot be parsed.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error401:
      description: The token is missing or unknown.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error403:
      description: The token or the origin is not allowed to do this.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error408:
      description: The body took too long to arrive.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error413:
      description: The body has too many bytes.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error415:
      description: The Content-Encoding is not supported.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error422:
      description: The content is wrong, or is too much work. `errors` says where, and what to do.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error429:
      description: Too many requests. Try again after Retry-After seconds.
      headers:
        Retry-After:
          description: Seconds to wait.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error500:
      description: A fault in the service.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error503:
      description: The server is busy or stopping. Try again after Retry-After seconds.
      headers:
        Retry-After:
          description: Seconds to wait.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Error504:
      description: The request passed the server's deadline, and was stopped.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
  securitySchemes:
    token: {type: http, scheme: bearer, description: Needed where the server has tokens.}
