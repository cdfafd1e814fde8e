openapi: 3.1.0
info: {description: 'Fit, predict, simulate and compare stochastic constraint grammars. The service keeps no state,
    so any request can safely be repeated, and the same request and seed give the same answer.


    Weights are penalties: harmony is Σ weight · violations, and lower is better. A grammar that `fit` returns goes
    unchanged into the other operations. Every error is an RFC 9457 problem document.', title: Harmonium, version: 0.1.0}
security:
- {}
- token: []
paths:
  /v1/fit:
    post:
      operationId: fit
      summary: Fit a grammar to observed frequencies
      description: Finds the grammar of a framework that best accounts for the data, with standard errors, diagnostics
        and, on request, confidence intervals.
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
            text/csv:
              schema: {type: string}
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
            text/csv:
              schema: {type: string}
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
  /v1/compare:
    post:
      operationId: compare
      summary: Compare models and grammars on the same data
      description: Fits or scores each rival, and gives information criteria, the perfect model, tests of each pair
        and, on request, scores on held-out data.
      x-per-trial: false
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CompareRequest'}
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
              models:
              - name: MaxEnt
                model: {framework: maxent}
              - name: Stochastic OT
                model: {framework: stochastic_ot}
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CompareAnswer'}
            application/x-ndjson:
              schema: {description: 'One object a line: any number of {"progress": Progress}, then {"result": the
                  answer} or {"problem": Problem}. Hanging up stops the work.'}
            text/csv:
              schema: {type: string}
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
  /v1/drop:
    post:
      operationId: drop
      summary: Test each constraint by leaving it out
      description: Refits a model without each of its constraints in turn, and tests each fit against the full model.
      x-per-trial: false
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DropRequest'}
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
              schema: {$ref: '#/components/schemas/DropAnswer'}
            application/x-ndjson:
              schema: {description: 'One object a line: any number of {"progress": Progress}, then {"result": the
                  answer} or {"problem": Problem}. Hanging up stops the work.'}
            text/csv:
              schema: {type: string}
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
  /v1/select:
    post:
      operationId: select
      summary: Select constraints stepwise
      description: Adds or drops one constraint at a time for as long as an information criterion falls. Tests and
        intervals on the same data do not allow for this choice.
      x-per-trial: false
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SelectRequest'}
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
              schema: {$ref: '#/components/schemas/SelectAnswer'}
            application/x-ndjson:
              schema: {description: 'One object a line: any number of {"progress": Progress}, then {"result": the
                  answer} or {"problem": Problem}. Hanging up stops the work.'}
            text/csv:
              schema: {type: string}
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
  /v1/tune:
    post:
      operationId: tune
      summary: Choose the prior's σ or a temperature by cross-validation
      description: Cross-validates a model over a grid, on the same folds, and fits it at the best point.
      x-per-trial: false
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TuneRequest'}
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
              sigma: [0.3, 1, 3, 10, 30]
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TuneAnswer'}
            application/x-ndjson:
              schema: {description: 'One object a line: any number of {"progress": Progress}, then {"result": the
                  answer} or {"problem": Problem}. Hanging up stops the work.'}
            text/csv:
              schema: {type: string}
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
  /v1/power:
    post:
      operationId: power
      summary: How often a planned study would reach the right conclusion
      description: Simulates whole studies from a grammar and analyses each one. For each number of participants,
        it gives how often the true model is picked, or a constraint is found to be needed.
      x-per-trial: false
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PowerRequest'}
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
              model: {framework: maxent}
              drop: ['*NC']
              participants: [3, 10]
              simulations: 10
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PowerAnswer'}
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
  /v1/import:
    post:
      operationId: import
      summary: Read tableaux from files
      description: 'Reads OTSoft text, CSV, HGR, xlsx, xls, Praat objects or `data` as JSON, telling the format
        from the content. Send one file as the body, or several as a form: tableaux with a PairDistribution, a prior
        or trial logs.'
      x-per-trial: false
      parameters:
      - in: query
        name: filename
        description: A name for a file sent as the body, used only in messages.
        schema: {type: string}
        required: false
      - in: query
        name: format
        description: The first file's format. `otsoft` takes columns by position.
        schema:
          type: string
          default: auto
          enum: [auto, otsoft, csv, hgr, xlsx, xls, praat, json]
        required: false
      - in: query
        name: sheet
        description: A workbook's sheet, by name or number; by default the first with tableaux.
        schema: {type: string}
        required: false
      - in: query
        name: encoding
        description: For text that is not UTF-8, marked UTF-16 or windows-1252.
        schema: {type: string}
        required: false
      - in: query
        name: decimal
        description: Settles what 1,234 means.
        schema:
          type: string
          enum: [point, comma]
        required: false
      - in: query
        name: input
        description: The column, by name or letter, with the inputs.
        schema: {type: string}
        required: false
      - in: query
        name: output
        description: The column, by name or letter, with the candidates.
        schema: {type: string}
        required: false
      - in: query
        name: frequency
        description: The column, by name or letter, with the frequencies.
        schema: {type: string}
        required: false
      - in: query
        name: tableau
        description: The column, by name or letter, that tells apart tableaux with the same input.
        schema: {type: string}
        required: false
      - in: query
        name: outcome
        description: The column, by name or letter, with labels that candidates share across tableaux.
        schema: {type: string}
        required: false
      - in: query
        name: overt
        description: The column, by name or letter, with the observed form of which each candidate is an analysis.
        schema: {type: string}
        required: false
      - in: query
        name: weight
        description: The column, by name or letter, with each tableau's weight.
        schema: {type: string}
        required: false
      - in: query
        name: constraints
        description: The only columns that are constraints. Separate them with commas, or give a JSON array.
        schema: {type: string}
        required: false
      - in: query
        name: factors
        description: Columns that label tableaux; with trial logs, the logs' columns. Separate them with commas,
          or give a JSON array.
        schema: {type: string}
        required: false
      - in: query
        name: ignore
        description: Columns to leave out. Separate them with commas, or give a JSON array.
        schema: {type: string}
        required: false
      - in: query
        name: violation_sign
        description: By default `negative` if every non-zero cell is.
        schema:
          type: string
          enum: [positive, negative]
        required: false
      - in: query
        name: weighting
        description: The data's `weighting`.
        schema:
          type: string
          enum: [tokens, tableaux]
        required: false
      - in: query
        name: prior_format
        description: Whether a prior with no header has σ or σ².
        schema:
          type: string
          enum: [maxent_ot, maxent_grammar_tool]
        required: false
      - in: query
        name: item
        description: The name of the trial logs' column that has each trial's input.
        schema: {type: string}
        required: false
      - in: query
        name: response
        description: The name of the trial logs' column that has the output or outcome given.
        schema: {type: string}
        required: false
      - in: query
        name: responses
        description: What keys or buttons stand for, such as `f=substituted`. Separate them with commas, or give
          a JSON array.
        schema: {type: string}
        required: false
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: {type: string, format: binary}
            example: 'Input,Output,Frequency,NasSub,*NC,Unif

              /paŋ+t…/,pa-n…,60.5,0,0,1

              /paŋ+t…/,pan-t…,29.5,1,1,0

              '
          multipart/form-data:
            schema:
              type: object
              properties:
                files:
                  type: array
                  items: {type: string, format: binary}
                  minItems: 1
              required: [files]
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ImportAnswer'}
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
  /v1/export:
    post:
      operationId: export
      summary: Write tableaux to a file
      description: Writes tableaux for OTSoft, a spreadsheet or Praat, or sets them in LaTeX or HTML with weights,
        harmonies and rates. What the format cannot hold is refused, never rounded.
      x-per-trial: false
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ExportRequest'}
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
              format: latex
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            text/plain: {}
            text/csv: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            text/x-tex: {}
            text/html: {}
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
  /v1/plot:
    post:
      operationId: plot
      summary: Draw a figure for print
      description: Draws rates by two factors (`families`), rates against harmony difference (`sigmoids`), observed
        against predicted rates (`scatter`), `weights` with intervals, a `comparison`, `learning` curves or a `hasse`
        diagram. The answers of `fit` and `compare` go in unchanged.
      x-per-trial: false
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PlotRequest'}
            example:
              kind: families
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
              grammars:
                MaxEnt:
                  framework: maxent
                  weights: {NasSub: 2.31, '*NC': 4.85, '*[root m/n/ŋ': 0.0, '*[root n/ŋ': 2.13, '*[root ŋ': 1.16,
                    Unif-maŋ-other: 0.0, Unif-paŋ-noun: 4.06, Unif-paŋ-res: 6.01}
      responses:
        '200':
          description: The answer. Where it has several forms, `Accept` chooses.
          content:
            image/svg+xml: {}
            image/png: {}
            application/pdf: {}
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
    Row:
      description: One candidate of a flat table. Each further member is a constraint if numeric, or else a factor.
      type: object
      properties:
        input:
          description: The input's label.
          anyOf:
          - {type: string}
          - {type: number}
        output:
          description: The candidate's label.
          anyOf:
          - {type: string}
          - {type: number}
        frequency:
          type: [number, 'null']
          minimum: 0.0
          description: How often it was observed.
        tableau:
          description: Tells apart tableaux that have the same input; needed only if their rows are mixed.
          anyOf:
          - {type: string}
          - {type: number}
          - {type: 'null'}
        outcome:
          description: A label shared across tableaux.
          anyOf:
          - {type: string}
          - {type: number}
          - {type: 'null'}
        overt:
          description: The observed form of which this is an analysis.
          anyOf:
          - {type: string}
          - {type: number}
          - {type: 'null'}
        weight:
          type: [number, 'null']
          minimum: 0.0
          description: Multiplies the frequencies.
      required: [input, output]
      additionalProperties: true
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
        weighting:
          type: string
          default: tokens
          enum: [tokens, tableaux]
          description: With `tableaux`, each one's frequencies are scaled to sum to 1.
        violation_sign:
          type: string
          enum: [positive, negative]
          description: Whether a violation is written 1 or −1. Required if every non-zero cell is negative.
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
      required: [constraints, tableaux]
      additionalProperties: false
    Rows:
      description: A flat table, as R and pandas send one, and what its columns are.
      type: object
      properties:
        weighting:
          type: string
          default: tokens
          enum: [tokens, tableaux]
          description: With `tableaux`, each one's frequencies are scaled to sum to 1.
        violation_sign:
          type: string
          enum: [positive, negative]
          description: Whether a violation is written 1 or −1. Required if every non-zero cell is negative.
        rows:
          type: array
          minItems: 1
          description: The candidates.
          items: {$ref: '#/components/schemas/Row'}
        constraints:
          type: array
          minItems: 0
          maxItems: 5000
          description: The columns of violations; by default, the numeric ones.
          items: {type: string}
          uniqueItems: true
        factors:
          type: array
          minItems: 0
          maxItems: 100
          description: Columns that label tableaux, even if they hold numbers.
          items: {type: string}
          uniqueItems: true
        ignore:
          type: array
          minItems: 0
          maxItems: 5200
          description: Columns to leave out.
          items: {type: string}
          uniqueItems: true
      required: [rows]
      additionalProperties: false
    Tableaux:
      description: Tableaux, nested or as flat rows.
      anyOf:
      - {$ref: '#/components/schemas/Data'}
      - type: array
        minItems: 1
        description: The candidates.
        items: {$ref: '#/components/schemas/Row'}
      - {$ref: '#/components/schemas/Rows'}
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
    GradualLearner:
      description: 'The gradual learning algorithm: a small correction after each error. It takes no prior.'
      type: object
      properties:
        method:
          type: string
          enum: [gla]
          description: The learner.
        rule:
          type: string
          enum: [symmetric, magri, magri_2012, perceptron]
          description: By default `symmetric` for rankings, `perceptron` for weights.
        plasticity:
          type: array
          minItems: 2
          maxItems: 2
          description: 'The first and the last step size: [1, 0.001] by default, or [20, 20] for strata.'
          items: {type: number, minimum: 1.0e-09}
        initial:
          description: 'Where to start, within the bounds: 100 for ranking values, 0 for weights. One number, or
            numbers by name with the default for the rest.'
          anyOf:
          - {type: number}
          - type: object
            maxProperties: 5000
            additionalProperties: {type: number}
        trials: {type: integer, minimum: 1, maximum: 10000000000, description: In each run; a million by default.}
        runs: {type: integer, minimum: 1, maximum: 100000, description: The most likely is kept; 1 by default.}
        stages: {type: integer, minimum: 1, maximum: 100000, description: Equal stages of falling plasticity; 4
            by default.}
        curve: {type: integer, minimum: 0, maximum: 1000, description: Points on the learning curve; 0 by default.}
      required: [method]
      additionalProperties: false
    Learner:
      description: Chosen by `method`, `ml` by default.
      anyOf:
      - {$ref: '#/components/schemas/MaximumLikelihood'}
      - {$ref: '#/components/schemas/GradualLearner'}
    VaryingModelTerm:
      description: A weight that may differ between the levels of a factor.
      type: object
      properties:
        constraint: {type: string, description: The constraint whose weight varies.}
        factor: {type: string, description: 'The factor by whose levels it varies, such as `word`.'}
        sd:
          type: [number, 'null']
          minimum: 0.0
          maximum: 1000000.0
          description: The standard deviation of the levels' offsets; estimated if it is null or absent.
      required: [constraint, factor]
      additionalProperties: false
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
        varying:
          type: array
          minItems: 0
          maxItems: 50
          description: 'Weights that may differ by word, participant or another factor: lexical propensity.'
          items: {$ref: '#/components/schemas/VaryingModelTerm'}
      required: [framework]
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
    RankingNoise:
      description: The Gaussian noise added to each ranking value.
      type: object
      properties:
        sd: {type: number, default: 2.0, minimum: 1.0e-09, description: Its standard deviation.}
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
    StrataSearch:
      description: Search for the most likely strata, exhaustively where that is cheap.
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
    StrataLearner:
      description: Chosen by `method`, `ml` by default.
      anyOf:
      - {$ref: '#/components/schemas/StrataSearch'}
      - {$ref: '#/components/schemas/GradualLearner'}
    StratifiedOTModel:
      description: Fit strata.
      type: object
      properties:
        constraints:
          type: array
          minItems: 1
          maxItems: 5000
          description: The constraints to use; all by default.
          items: {type: string}
          uniqueItems: true
        framework:
          type: string
          enum: [stratified_ot]
          description: The framework.
        learner: {description: How to fit; `ml` by default., $ref: '#/components/schemas/StrataLearner'}
      required: [framework]
      additionalProperties: false
    PartialOrderSearch:
      description: Search for the most likely partial order, from the best strata or exhaustively.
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
    PartialOrderLearner:
      description: Chosen by `method`, `ml` by default.
      anyOf:
      - {$ref: '#/components/schemas/PartialOrderSearch'}
    PartialOrderOTModel:
      description: Fit a partial order.
      type: object
      properties:
        constraints:
          type: array
          minItems: 1
          maxItems: 5000
          description: The constraints to use; all by default.
          items: {type: string}
          uniqueItems: true
        framework:
          type: string
          enum: [partial_order_ot]
          description: The framework.
        learner: {description: How to fit; `ml` by default., $ref: '#/components/schemas/PartialOrderLearner'}
      required: [framework]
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
    LinearProgramLearner:
      description: The smallest weights by which every winner leads by 1, by linear programming.
      type: object
      properties:
        method:
          type: string
          default: ml
          enum: [ml]
          description: The learner.
      additionalProperties: false
    HarmonicLearner:
      description: Chosen by `method`, `ml` by default.
      anyOf:
      - {$ref: '#/components/schemas/LinearProgramLearner'}
    HarmonicModel:
      description: Find weights that give the observed winners. The data may not vary.
      type: object
      properties:
        constraints:
          type: array
          minItems: 1
          maxItems: 5000
          description: The constraints to use; all by default.
          items: {type: string}
          uniqueItems: true
        framework:
          type: string
          enum: [harmonic_grammar]
          description: The framework.
        bounds: {description: Limits on the weights., $ref: '#/components/schemas/Bounds'}
        learner: {description: How to fit; `ml` by default., $ref: '#/components/schemas/HarmonicLearner'}
      required: [framework]
      additionalProperties: false
    DemotionLearner:
      description: Recursive constraint demotion.
      type: object
      properties:
        method:
          type: string
          default: ml
          enum: [ml]
          description: The learner.
      additionalProperties: false
    ClassicalLearner:
      description: Chosen by `method`, `ml` by default.
      anyOf:
      - {$ref: '#/components/schemas/DemotionLearner'}
    ClassicalOTModel:
      description: Find a ranking that gives the observed winners. The data may not vary.
      type: object
      properties:
        constraints:
          type: array
          minItems: 1
          maxItems: 5000
          description: The constraints to use; all by default.
          items: {type: string}
          uniqueItems: true
        framework:
          type: string
          enum: [classical_ot]
          description: The framework.
        learner: {description: How to fit; `ml` by default., $ref: '#/components/schemas/ClassicalLearner'}
      required: [framework]
      additionalProperties: false
    Model:
      description: Chosen by `framework`.
      oneOf:
      - {$ref: '#/components/schemas/MaxEntModel'}
      - {$ref: '#/components/schemas/NoisyHGModel'}
      - {$ref: '#/components/schemas/StochasticOTModel'}
      - {$ref: '#/components/schemas/StratifiedOTModel'}
      - {$ref: '#/components/schemas/PartialOrderOTModel'}
      - {$ref: '#/components/schemas/DecisionTreeModel'}
      - {$ref: '#/components/schemas/HarmonicModel'}
      - {$ref: '#/components/schemas/ClassicalOTModel'}
      discriminator:
        propertyName: framework
        mapping: {maxent: '#/components/schemas/MaxEntModel', noisy_hg: '#/components/schemas/NoisyHGModel', stochastic_ot: '#/components/schemas/StochasticOTModel',
          stratified_ot: '#/components/schemas/StratifiedOTModel', partial_order_ot: '#/components/schemas/PartialOrderOTModel',
          decision_tree: '#/components/schemas/DecisionTreeModel', harmonic_grammar: '#/components/schemas/HarmonicModel',
          classical_ot: '#/components/schemas/ClassicalOTModel'}
    Intervals:
      description: Confidence intervals on the parameters and on the predicted probabilities.
      type: object
      properties:
        method:
          type: string
          default: wald
          enum: [wald, profile, bootstrap]
          description: '`wald` is instant, `profile` follows a skewed likelihood, `bootstrap` refits resamples.'
        level: {type: number, default: 0.95, minimum: 0.5, maximum: 0.9999, description: The confidence.}
        resamples: {type: integer, default: 1000, minimum: 20, maximum: 100000, description: For `bootstrap`.}
        by: {type: string, default: tokens, description: 'What `bootstrap` resamples: `tokens`, `tableaux`, or the
            name of a factor such as `participant`.'}
      additionalProperties: false
    FitRequest:
      description: Observed tableaux, and the model to fit to them.
      type: object
      properties:
        data: {description: 'The tableaux, with frequencies.', $ref: '#/components/schemas/Tableaux'}
        model: {description: 'The framework to fit, and its settings.', $ref: '#/components/schemas/Model'}
        lapse: {type: number, minimum: 0.0, maximum: 0.99, description: 'The chance of a random response: by default
            0 for MaxEnt alone, otherwise 2e-5.'}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: For restarts and simulation.}
        predictions: {type: boolean, default: true, description: Whether the answer includes the predictions.}
        residuals: {type: boolean, default: false, description: Whether the predictions include residuals.}
        covariance: {type: boolean, default: false, description: Whether the answer includes the covariance.}
        intervals: {description: Asks for confidence intervals., $ref: '#/components/schemas/Intervals'}
      required: [data, model]
      additionalProperties: false
    Notice:
      description: Something to know before using the numbers.
      type: object
      properties:
        code: {type: string, description: A stable name for the kind of warning.}
        message: {type: string, description: The warning in plain words.}
      required: [code, message]
      additionalProperties: false
    VaryingEstimate:
      description: How much one weight varies by one factor.
      type: object
      properties:
        constraint: {type: string, description: The constraint whose weight varies.}
        factor: {type: string, description: 'The factor by whose levels it varies, such as `word`.'}
        sd: {type: number, description: The standard deviation of the offsets.}
        standard_error:
          type: [number, 'null']
          description: Of an estimated `sd`; null where it would mislead.
        status:
          type: string
          enum: [estimated, fixed, at_bound, unidentified, prior_only]
          description: '`fixed` if given; `at_bound` at 0 or its ceiling.'
        n_levels: {type: integer, description: How many levels were observed.}
        n_effective: {type: number, description: How many free parameters the offsets are worth.}
        offset_errors:
          type: object
          maxProperties: 1000000
          description: The standard deviation of each offset given the data, the mean weights and `sd`.
          additionalProperties: {type: number}
      required: [constraint, factor, n_effective, n_levels, offset_errors, sd, standard_error, status]
      additionalProperties: false
    MarginalFit:
      description: The fit with the offsets integrated out, as mixed-model software reports it.
      type: object
      properties:
        log_likelihood: {type: number, description: By Laplace's approximation.}
        n_parameters: {type: integer, description: 'The identified weights, and each estimated `sd`.'}
        aic: {type: number, description: Comparable with the `aic` of a model with no varying weights.}
        aicc:
          type: [number, 'null']
          description: Likewise; null with too few observations.
        bic: {type: number, description: Likewise.}
      required: [aic, aicc, bic, log_likelihood, n_parameters]
      additionalProperties: false
    Alternative:
      description: Another grammar of the same framework, which fits as well.
      type: object
      properties:
        strata:
          type: array
          description: For `stratified_ot`.
          items:
            type: array
            items: {type: string}
        dominates:
          type: array
          description: For `partial_order_ot`.
          items:
            type: array
            items: {type: string}
      additionalProperties: false
    Search:
      description: How the strata or the partial order were found.
      type: object
      properties:
        exhaustive: {type: boolean, description: Whether every grammar of the framework was scored.}
        evaluated: {type: integer, description: 'How many grammars were scored, counting repeats.'}
        starts: {type: integer, description: How many local searches were run; 0 if exhaustive.}
        starts_at_best: {type: integer, description: How many of them reached the best likelihood.}
        unique:
          type: [boolean, 'null']
          description: false if another grammar fits as well; null if the search cannot rule one out.
        n_alternatives: {type: integer, description: 'How many other grammars that fit as well were met; all, if
            exhaustive.'}
        alternatives:
          type: array
          description: Up to ten of them.
          items: {$ref: '#/components/schemas/Alternative'}
      required: [alternatives, evaluated, exhaustive, n_alternatives, starts, starts_at_best, unique]
      additionalProperties: false
    RankingCondition:
      description: At least one constraint of `any_of` must outrank every constraint of `over`.
      type: object
      properties:
        any_of:
          type: array
          description: The constraints that prefer an observed winner.
          items: {type: string}
        over:
          type: array
          description: The constraints that prefer its rival.
          items: {type: string}
      required: [any_of, over]
      additionalProperties: false
    Rankings:
      description: What every grammar that gives the observed winners has in common. The rest is arbitrary.
      type: object
      properties:
        required:
          type: array
          description: '[higher, lower] pairs that hold in every such grammar, less those that follow by transitivity:
            the edges of a Hasse diagram. For `harmonic_grammar`, higher means heavier.'
          items:
            type: array
            items: {type: string}
        arbitrary:
          type: array
          description: '[higher, lower] pairs of the fitted grammar that the data do not require.'
          items:
            type: array
            items: {type: string}
        undecided:
          type: array
          description: '[higher, lower] pairs that were too costly to examine; usually empty.'
          items:
            type: array
            items: {type: string}
        strata:
          type: array
          description: '`classical_ot`: any order within these strata gives the winners.'
          items:
            type: array
            items: {type: string}
        conditions:
          type: array
          description: '`classical_ot` without hidden structure: what the data demand beyond `required`.'
          items: {$ref: '#/components/schemas/RankingCondition'}
      required: [arbitrary, required, undecided]
      additionalProperties: false
    ConflictingTableau:
      description: One of a set of tableaux whose observed winners no grammar gives together.
      type: object
      properties:
        tableau: {type: integer, description: 'Its position in the data, from 0.'}
        input: {type: string, description: The input's label.}
        winner: {type: string, description: The observed form.}
      required: [input, tableau, winner]
      additionalProperties: false
    Spread:
      description: One quantity across the runs.
      type: object
      properties:
        mean:
          type: [number, 'null']
          description: The mean.
        sd:
          type: [number, 'null']
          description: The standard deviation; null for one run.
        min:
          type: [number, 'null']
          description: The least.
        max:
          type: [number, 'null']
          description: The greatest.
      required: [max, mean, min, sd]
      additionalProperties: false
    Runs:
      description: The runs of the gradual learner, of which the best is the answer's grammar.
      type: object
      properties:
        best: {type: integer, description: 'The position of the run that was kept, from 0.'}
        log_likelihoods:
          type: array
          description: Of each run; null where it is not finite.
          items:
            type: [number, 'null']
        log_likelihood: {description: Their spread., $ref: '#/components/schemas/Spread'}
        values:
          type: object
          maxProperties: 5000
          description: The spread of each constraint's last value.
          additionalProperties: {$ref: '#/components/schemas/Spread'}
      required: [best, log_likelihood, log_likelihoods, values]
      additionalProperties: false
    LearningCurve:
      description: The course of the run that was kept. All the lists are equally long.
      type: object
      properties:
        trials:
          type: array
          description: The number of trials so far, starting with 0.
          items: {type: integer}
        values:
          type: object
          maxProperties: 5000
          description: Each constraint's weight or ranking value.
          additionalProperties:
            type: array
            items: {type: number}
        log_likelihood:
          type: array
          description: null where not finite.
          items:
            type: [number, 'null']
      required: [log_likelihood, trials, values]
      additionalProperties: false
    Parameter:
      description: One weight, ranking value or probability.
      type: object
      properties:
        standard_error:
          type: [number, 'null']
          description: null where it would mislead.
        lower:
          type: [number, 'null']
          description: With `intervals`; null where it would mislead.
        upper:
          type: [number, 'null']
          description: With `intervals`; null where it would mislead.
        name: {type: string, description: 'Its constraint, or its factor and level.'}
        estimate: {type: number, description: The fitted value.}
        status:
          type: string
          enum: [estimated, fixed, at_bound, unidentified, prior_only]
          description: What holds it at its value.
      required: [estimate, name, standard_error, status]
      additionalProperties: false
    Difference:
      description: How far one ranking value lies above the next.
      type: object
      properties:
        standard_error:
          type: [number, 'null']
          description: null where it would mislead.
        lower:
          type: [number, 'null']
          description: With `intervals`; null where it would mislead.
        upper:
          type: [number, 'null']
          description: With `intervals`; null where it would mislead.
        higher: {type: string, description: A constraint.}
        other: {type: string, description: The next one down.}
        estimate: {type: number, description: The difference.}
      required: [estimate, higher, other, standard_error]
      additionalProperties: false
    Covariance:
      description: The covariance of the estimates that have standard errors.
      type: object
      properties:
        parameters:
          type: array
          description: The names of the rows and columns.
          items: {type: string}
        matrix:
          type: array
          description: Row by row.
          items:
            type: array
            items: {type: number}
      required: [matrix, parameters]
      additionalProperties: false
    Misfit:
      description: A group of tableaux that pose the same problem.
      type: object
      properties:
        tableau: {type: integer, description: 'The position of the first in the data, from 0.'}
        input: {type: string, description: Its input.}
        n_tableaux: {type: integer, description: How many tableaux the group has.}
        n_observations: {type: number, description: The sum of their frequencies.}
        deviance: {type: number, description: Their share of the deviance.}
      required: [deviance, input, n_observations, n_tableaux, tableau]
      additionalProperties: false
    VaryingTerm:
      description: A weight that differs between the levels of a factor.
      type: object
      properties:
        constraint: {type: string, description: The constraint whose weight varies.}
        factor: {type: string, description: 'The factor by whose levels it varies, such as `word`.'}
        sd:
          type: [number, 'null']
          minimum: 0.0
          maximum: 1000000000000.0
          description: The standard deviation of the offsets in the fit. Predictions do not use it.
        offsets:
          type: object
          maxProperties: 1000000
          description: Added to the weight, by level. A level that is not listed gets the mean weight.
          additionalProperties: {type: number}
      required: [constraint, factor, offsets]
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
          description: Penalties, by constraint; the means, for those that vary.
          additionalProperties: {type: number}
        varying:
          type: array
          minItems: 0
          maxItems: 50
          description: Weights that differ by word, participant or another factor.
          items: {$ref: '#/components/schemas/VaryingTerm'}
      required: [framework, weights]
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
    StratifiedOTGrammar:
      description: 'Stratified OT: the strata are strictly ranked, and all orders within each are equally likely.'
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
          enum: [stratified_ot]
          description: The framework.
        strata:
          type: array
          minItems: 1
          maxItems: 5000
          description: Lists of constraints, highest first.
          items:
            type: array
            minItems: 1
            maxItems: 5000
            items: {type: string}
            uniqueItems: true
      required: [framework, strata]
      additionalProperties: false
    PartialOrderOTGrammar:
      description: 'Partially ordered constraints: every total ranking that respects the pairs is equally likely.'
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
          enum: [partial_order_ot]
          description: The framework.
        constraints:
          type: array
          minItems: 1
          maxItems: 5000
          description: All that are ranked, in a pair or not.
          items: {type: string}
          uniqueItems: true
        dominates:
          type: array
          minItems: 0
          maxItems: 100000
          description: '[higher, lower] pairs. Those that follow by transitivity may be left out.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: string}
      required: [constraints, dominates, framework]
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
    HarmonicGrammar:
      description: 'Harmonic Grammar without noise: the lowest harmony wins.'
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
          enum: [harmonic_grammar]
          description: The framework.
        weights:
          type: object
          maxProperties: 5000
          description: Penalties, by constraint.
          additionalProperties: {type: number}
      required: [framework, weights]
      additionalProperties: false
    ClassicalOTGrammar:
      description: 'Classical OT: one total ranking.'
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
          enum: [classical_ot]
          description: The framework.
        ranking:
          type: array
          minItems: 1
          maxItems: 5000
          description: The constraints, highest first.
          items: {type: string}
          uniqueItems: true
      required: [framework, ranking]
      additionalProperties: false
    Grammar:
      description: Chosen by `framework`.
      oneOf:
      - {$ref: '#/components/schemas/MaxEntGrammar'}
      - {$ref: '#/components/schemas/NoisyHGGrammar'}
      - {$ref: '#/components/schemas/StochasticOTGrammar'}
      - {$ref: '#/components/schemas/StratifiedOTGrammar'}
      - {$ref: '#/components/schemas/PartialOrderOTGrammar'}
      - {$ref: '#/components/schemas/DecisionTreeGrammar'}
      - {$ref: '#/components/schemas/HarmonicGrammar'}
      - {$ref: '#/components/schemas/ClassicalOTGrammar'}
      discriminator:
        propertyName: framework
        mapping: {maxent: '#/components/schemas/MaxEntGrammar', noisy_hg: '#/components/schemas/NoisyHGGrammar',
          stochastic_ot: '#/components/schemas/StochasticOTGrammar', stratified_ot: '#/components/schemas/StratifiedOTGrammar',
          partial_order_ot: '#/components/schemas/PartialOrderOTGrammar', decision_tree: '#/components/schemas/DecisionTreeGrammar',
          harmonic_grammar: '#/components/schemas/HarmonicGrammar', classical_ot: '#/components/schemas/ClassicalOTGrammar'}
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
        lower: {type: number, description: 'With `intervals`: a limit on its form''s probability, unless it would
            mislead.'}
        upper: {type: number, description: 'With `intervals`: the other limit.'}
        residual: {type: number, description: 'With `residuals`: its form''s (observed − expected) / √variance.'}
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
        summary: {type: string, description: 'The answer as plain text for people, with its warnings.'}
        varying:
          type: array
          description: 'With varying weights: each term.'
          items: {$ref: '#/components/schemas/VaryingEstimate'}
        marginal: {description: 'With varying weights, whose `log_likelihood` is that given the fitted offsets.',
          $ref: '#/components/schemas/MarginalFit'}
        search: {description: From the search for strata or a partial order., $ref: '#/components/schemas/Search'}
        rankings: {description: 'From `classical_ot` and `harmonic_grammar`, when a grammar exists.', $ref: '#/components/schemas/Rankings'}
        conflict:
          type: array
          description: From `classical_ot` and `harmonic_grammar`, when no grammar gives the winners.
          items: {$ref: '#/components/schemas/ConflictingTableau'}
        runs: {description: From the gradual learner., $ref: '#/components/schemas/Runs'}
        learning_curve: {description: 'From the gradual learner, on request.', $ref: '#/components/schemas/LearningCurve'}
        n_parameters: {type: integer, description: How many parameters the data identify.}
        n_parameters_nominal: {type: integer, description: How many were free to vary.}
        parameters:
          type: array
          description: In the data's order.
          items: {$ref: '#/components/schemas/Parameter'}
        relative_to:
          type: array
          description: 'Where only differences matter: uncertainty is relative to the mean of these.'
          items: {type: string}
        differences:
          type: array
          description: Between neighbours in the ranking.
          items: {$ref: '#/components/schemas/Difference'}
        covariance: {description: On request., $ref: '#/components/schemas/Covariance'}
        deviance:
          type: [number, 'null']
          description: Twice the shortfall in log likelihood from the perfect model.
        degrees_of_freedom:
          type: [integer, 'null']
          description: The perfect model's parameters less this model's; not below 0.
        worst_tableaux:
          type: array
          description: The five with the greatest deviance.
          items: {$ref: '#/components/schemas/Misfit'}
        aic:
          type: [number, 'null']
          description: 2k − 2 · log likelihood.
        aicc:
          type: [number, 'null']
          description: AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1.
        bic:
          type: [number, 'null']
          description: k · ln n − 2 · log likelihood.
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
        n_observations: {type: number, description: 'n: the sum of the frequencies, after any weighting.'}
        converged: {type: boolean, description: Whether the search reached an optimum.}
        predictions:
          type: array
          description: In the data's order.
          items: {$ref: '#/components/schemas/Prediction'}
      required: [aic, aicc, bic, converged, degrees_of_freedom, deviance, grammar, log_likelihood, log_likelihood_standard_error,
        method, n_observations, n_parameters, n_parameters_nominal, parameters, settings, summary, version, warnings,
        worst_tableaux]
      additionalProperties: false
    PredictRequest:
      description: Tableaux, and the grammar that evaluates them.
      type: object
      properties:
        data: {description: The tableaux., $ref: '#/components/schemas/Tableaux'}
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
        data: {description: The items. Their frequencies are not used., $ref: '#/components/schemas/Tableaux'}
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
        data: {description: 'The tableaux with sampled counts as frequencies, ready to be fitted.', $ref: '#/components/schemas/Tableaux'}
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
    Compared:
      description: A `model` to fit, or a `grammar` to score as it is.
      type: object
      properties:
        name: {type: string, description: Its label in the answer.}
        model: {description: 'The framework to fit, and its settings.', $ref: '#/components/schemas/Model'}
        grammar: {description: 'A grammar, as `fit` returns it.', $ref: '#/components/schemas/Grammar'}
        n_parameters: {type: integer, minimum: 0, maximum: 1000000000, description: 'For a grammar: how many of
            its parameters were fitted to these data.'}
      required: [name]
      additionalProperties: false
    CompareRequest:
      description: Observed tableaux, and rival accounts of them.
      type: object
      properties:
        data: {description: 'The tableaux, with frequencies.', $ref: '#/components/schemas/Tableaux'}
        models:
          type: array
          minItems: 1
          maxItems: 100
          description: The rivals.
          items: {$ref: '#/components/schemas/Compared'}
        test_data: {description: 'Other observations, scored but never fitted.', $ref: '#/components/schemas/Tableaux'}
        folds: {type: integer, minimum: 2, maximum: 2000, description: 'Asks for cross-validation with this many
            folds, the same for every model.'}
        fold_by: {type: string, default: tokens, description: 'What is held out whole: `tokens`, `tableaux`, or
            the name of a factor such as `participant`.'}
        baseline_by:
          type: array
          minItems: 0
          maxItems: 100
          description: Factors that the perfect model reads; by default, those the models do.
          items: {type: string}
          uniqueItems: true
        tests: {type: boolean, default: true, description: Whether each pair of models is tested.}
        lapse: {type: number, minimum: 0.0, maximum: 0.99, description: 'The chance of a random response: by default
            0 for MaxEnt alone, otherwise 2e-5.'}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: 'For folds, restarts and
            simulation.'}
      required: [data, models]
      additionalProperties: false
    ComparedModel:
      description: How one model fared. With an `error`, all but its name and framework are null.
      type: object
      properties:
        aic:
          type: [number, 'null']
          description: 2k − 2 · log likelihood.
        aicc:
          type: [number, 'null']
          description: AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1.
        bic:
          type: [number, 'null']
          description: k · ln n − 2 · log likelihood.
        log_likelihood:
          type: [number, 'null']
          description: Of the data; null if it is not finite.
        log_likelihood_standard_error:
          type: [number, 'null']
          description: Its simulation error; null when exact.
        n_parameters:
          type: [integer, 'null']
          description: How many parameters the data identify; for a supplied grammar, as given.
        converged:
          type: [boolean, 'null']
          description: null for a supplied grammar.
        error:
          type: [string, 'null']
          description: Why the model could not be fitted; null if it could.
        name: {type: string, description: As in the request.}
        framework: {type: string, description: As in the request.}
        grammar:
          description: Fitted to all the data, or as supplied.
          anyOf:
          - {$ref: '#/components/schemas/Grammar'}
          - {type: 'null'}
        method:
          type: [string, 'null']
          enum: [exact, simulated, null]
          description: Of its probabilities.
        n_parameters_nominal:
          type: [integer, 'null']
          description: How many parameters were free to vary.
        delta_aic:
          type: [number, 'null']
          description: Its AIC above the lowest.
        akaike_weight:
          type: [number, 'null']
          description: Its share of exp(−AIC/2) among the models that have an AIC.
        test_log_likelihood:
          type: [number, 'null']
          description: Of `test_data`.
        test_log_likelihood_standard_error:
          type: [number, 'null']
          description: Its simulation error; null when exact.
        cv_log_likelihood:
          type: [number, 'null']
          description: The sum over the folds of what was held out; null for a supplied grammar.
        cv_log_likelihood_standard_error:
          type: [number, 'null']
          description: Its simulation error; null when exact.
      required: [aic, aicc, akaike_weight, bic, converged, cv_log_likelihood, cv_log_likelihood_standard_error,
        delta_aic, error, framework, grammar, log_likelihood, log_likelihood_standard_error, method, n_parameters,
        n_parameters_nominal, name, test_log_likelihood, test_log_likelihood_standard_error]
      additionalProperties: false
    Baseline:
      description: The perfect model, which matches the observed rates in each group of like tableaux.
      type: object
      properties:
        aic:
          type: [number, 'null']
          description: 2k − 2 · log likelihood.
        aicc:
          type: [number, 'null']
          description: AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1.
        bic:
          type: [number, 'null']
          description: k · ln n − 2 · log likelihood.
        log_likelihood: {type: number, description: No grammar can do better.}
        n_parameters: {type: integer, description: 'One less than it has forms, for each observed group.'}
      required: [aic, aicc, bic, log_likelihood, n_parameters]
      additionalProperties: false
    Significance:
      description: A test of one model against another.
      type: object
      properties:
        test:
          type: string
          enum: [likelihood_ratio, vuong]
          description: '`likelihood_ratio` only if they nest.'
        statistic:
          type: [number, 'null']
          description: Twice the gain in log likelihood; or Vuong's z, positive in favour of `first`.
        degrees_of_freedom:
          type: [integer, 'null']
          description: The further parameters that the data identify; null for `vuong`.
        p_value:
          type: [number, 'null']
          description: null where it would mislead, and `note` then says why.
        note:
          type: [string, 'null']
          description: What to know of this test.
        first: {type: string, description: 'A model''s name; the smaller model, if they nest.'}
        second: {type: string, description: The other model's name.}
        better:
          type: [string, 'null']
          description: The model that the test favours, if p is below 0.05.
      required: [better, degrees_of_freedom, first, note, p_value, second, statistic, test]
      additionalProperties: false
    CompareAnswer:
      description: The models side by side.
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
        summary: {type: string, description: 'The answer as plain text for people, with its warnings.'}
        models:
          type: array
          description: In the request's order.
          items: {$ref: '#/components/schemas/ComparedModel'}
        baseline: {description: The perfect model., $ref: '#/components/schemas/Baseline'}
        n_observations: {type: number, description: 'n: the sum of the frequencies, after any weighting.'}
        tests:
          type: array
          description: For each pair of models with an AIC.
          items: {$ref: '#/components/schemas/Significance'}
      required: [baseline, models, n_observations, settings, summary, tests, version, warnings]
      additionalProperties: false
    DropRequest:
      description: Observed tableaux, and the model whose constraints are tested.
      type: object
      properties:
        data: {description: 'The tableaux, with frequencies.', $ref: '#/components/schemas/Tableaux'}
        model: {description: 'The framework to fit, and its settings.', $ref: '#/components/schemas/Model'}
        lapse: {type: number, minimum: 0.0, maximum: 0.99, description: 'The chance of a random response: by default
            0 for MaxEnt alone, otherwise 2e-5.'}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: For restarts and simulation.}
      required: [data, model]
      additionalProperties: false
    Standing:
      description: How well one model fits. With an `error`, the rest is null.
      type: object
      properties:
        aic:
          type: [number, 'null']
          description: 2k − 2 · log likelihood.
        aicc:
          type: [number, 'null']
          description: AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1.
        bic:
          type: [number, 'null']
          description: k · ln n − 2 · log likelihood.
        log_likelihood:
          type: [number, 'null']
          description: Of the data; null if it is not finite.
        log_likelihood_standard_error:
          type: [number, 'null']
          description: Its simulation error; null when exact.
        n_parameters:
          type: [integer, 'null']
          description: How many parameters the data identify; for a supplied grammar, as given.
        converged:
          type: [boolean, 'null']
          description: null for a supplied grammar.
        error:
          type: [string, 'null']
          description: Why the model could not be fitted; null if it could.
      required: [aic, aicc, bic, converged, error, log_likelihood, log_likelihood_standard_error, n_parameters]
      additionalProperties: false
    Dropped:
      description: The model without one constraint.
      type: object
      properties:
        aic:
          type: [number, 'null']
          description: 2k − 2 · log likelihood.
        aicc:
          type: [number, 'null']
          description: AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1.
        bic:
          type: [number, 'null']
          description: k · ln n − 2 · log likelihood.
        log_likelihood:
          type: [number, 'null']
          description: Of the data; null if it is not finite.
        log_likelihood_standard_error:
          type: [number, 'null']
          description: Its simulation error; null when exact.
        n_parameters:
          type: [integer, 'null']
          description: How many parameters the data identify; for a supplied grammar, as given.
        converged:
          type: [boolean, 'null']
          description: null for a supplied grammar.
        error:
          type: [string, 'null']
          description: Why the model could not be fitted; null if it could.
        constraint: {type: string, description: The constraint left out.}
        delta_aic:
          type: [number, 'null']
          description: 'Its AIC less the full model''s: above 0 if the constraint earns its place.'
        test:
          description: Against the full model.
          anyOf:
          - {$ref: '#/components/schemas/Significance'}
          - {type: 'null'}
      required: [aic, aicc, bic, constraint, converged, delta_aic, error, log_likelihood, log_likelihood_standard_error,
        n_parameters, test]
      additionalProperties: false
    DropAnswer:
      description: What each constraint adds to the rest.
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
        summary: {type: string, description: 'The answer as plain text for people, with its warnings.'}
        full: {description: The model with all its constraints., $ref: '#/components/schemas/Standing'}
        dropped:
          type: array
          description: In the data's order.
          items: {$ref: '#/components/schemas/Dropped'}
        n_observations: {type: number, description: 'n: the sum of the frequencies, after any weighting.'}
      required: [dropped, full, n_observations, settings, summary, version, warnings]
      additionalProperties: false
    SelectRequest:
      description: Observed tableaux, and the model among whose constraints to choose.
      type: object
      properties:
        data: {description: 'The tableaux, with frequencies.', $ref: '#/components/schemas/Tableaux'}
        model: {description: 'The framework to fit, and its settings.', $ref: '#/components/schemas/Model'}
        lapse: {type: number, minimum: 0.0, maximum: 0.99, description: 'The chance of a random response: by default
            0 for MaxEnt alone, otherwise 2e-5.'}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: For restarts and simulation.}
        direction:
          type: string
          default: backward
          enum: [backward, forward, both]
          description: '`backward` drops from all, `forward` adds to the fewest, `both` may add back.'
        criterion:
          type: string
          default: aic
          enum: [aic, aicc, bic]
          description: What each step must lower.
        keep:
          type: array
          default: []
          minItems: 0
          maxItems: 5000
          description: Constraints that every model has.
          items: {type: string}
          uniqueItems: true
      required: [data, model]
      additionalProperties: false
    SelectionStep:
      description: One change, and the fit after it.
      type: object
      properties:
        aic:
          type: [number, 'null']
          description: 2k − 2 · log likelihood.
        aicc:
          type: [number, 'null']
          description: AIC + 2k(k + 1)/(n − k − 1); null when n ≤ k + 1.
        bic:
          type: [number, 'null']
          description: k · ln n − 2 · log likelihood.
        log_likelihood:
          type: [number, 'null']
          description: Of the data; null if it is not finite.
        log_likelihood_standard_error:
          type: [number, 'null']
          description: Its simulation error; null when exact.
        n_parameters:
          type: [integer, 'null']
          description: How many parameters the data identify; for a supplied grammar, as given.
        converged:
          type: [boolean, 'null']
          description: null for a supplied grammar.
        error:
          type: [string, 'null']
          description: Why the model could not be fitted; null if it could.
        action:
          type: string
          enum: [start, add, drop]
          description: What was done.
        constraint:
          type: [string, 'null']
          description: To which constraint; null at the start.
        constraints:
          type: array
          description: The model's constraints after this step.
          items: {type: string}
      required: [action, aic, aicc, bic, constraint, constraints, converged, error, log_likelihood, log_likelihood_standard_error,
        n_parameters]
      additionalProperties: false
    SelectAnswer:
      description: The constraints chosen, and the way to them.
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
        summary: {type: string, description: 'The answer as plain text for people, with its warnings.'}
        constraints:
          type: array
          description: Those chosen, in the data's order.
          items: {type: string}
        model: {description: 'With those constraints, ready for `fit`.', $ref: '#/components/schemas/Model'}
        grammar: {description: Its fit to the data., $ref: '#/components/schemas/Grammar'}
        steps:
          type: array
          description: The last is the choice.
          items: {$ref: '#/components/schemas/SelectionStep'}
        n_observations: {type: number, description: 'n: the sum of the frequencies, after any weighting.'}
      required: [constraints, grammar, model, n_observations, settings, steps, summary, version, warnings]
      additionalProperties: false
    TuneRequest:
      description: Observed tableaux, a model, and the settings to try for it.
      type: object
      properties:
        data: {description: 'The tableaux, with frequencies.', $ref: '#/components/schemas/Tableaux'}
        model: {description: 'The framework to fit, and its settings.', $ref: '#/components/schemas/Model'}
        lapse: {type: number, minimum: 0.0, maximum: 0.99, description: 'The chance of a random response: by default
            0 for MaxEnt alone, otherwise 2e-5.'}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: For restarts and simulation.}
        sigma:
          type: array
          minItems: 1
          maxItems: 100
          description: Values for the prior's σ, each for all the parameters.
          items: {type: number, minimum: 1.0e-09}
        temperature:
          type: array
          minItems: 1
          maxItems: 100
          description: MaxEnt temperatures at which to predict, with the weights as fitted.
          items: {type: number, minimum: 1.0e-09}
        folds: {type: integer, default: 5, minimum: 2, maximum: 2000, description: How many folds; the same ones
            serve every setting.}
        fold_by: {type: string, default: tokens, description: 'What is held out whole: `tokens`, `tableaux`, or
            the name of a factor such as `participant`.'}
      required: [data, model]
      additionalProperties: false
    GridPoint:
      description: One setting, and how well it predicts what was held out.
      type: object
      properties:
        sigma:
          type: [number, 'null']
          description: null if it was not varied.
        temperature:
          type: [number, 'null']
          description: null if it was not varied.
        cv_log_likelihood:
          type: [number, 'null']
          description: The sum over the folds; null if a fold failed.
        cv_log_likelihood_standard_error:
          type: [number, 'null']
          description: Its simulation error; null when exact.
      required: [cv_log_likelihood, cv_log_likelihood_standard_error, sigma, temperature]
      additionalProperties: false
    TuneAnswer:
      description: The setting that predicts best.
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
        summary: {type: string, description: 'The answer as plain text for people, with its warnings.'}
        grid:
          type: array
          description: By σ, then by temperature.
          items: {$ref: '#/components/schemas/GridPoint'}
        best: {description: The highest of them., $ref: '#/components/schemas/GridPoint'}
        model: {description: 'With the best σ, ready for `fit`.', $ref: '#/components/schemas/Model'}
        grammar: {description: 'That model''s fit to all the data, at the best temperature.', $ref: '#/components/schemas/Grammar'}
        n_observations: {type: number, description: 'n: the sum of the frequencies, after any weighting.'}
      required: [best, grammar, grid, model, n_observations, settings, summary, version, warnings]
      additionalProperties: false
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
    DesignRequest:
      description: A pool of items, what is to be found out, and the responses so far.
      type: object
      properties:
        data: {description: The pool of items. Their frequencies are not used., $ref: '#/components/schemas/Tableaux'}
        rivals:
          type: array
          minItems: 2
          maxItems: 1000
          description: To find out which of these grammars is true.
          items: {$ref: '#/components/schemas/Rival'}
        model: {description: 'In place of `rivals`: to find out this model''s parameters.', $ref: '#/components/schemas/Model'}
        observed: {description: 'With `model`: data already collected, such as a pilot study.', $ref: '#/components/schemas/Tableaux'}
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
    NamedModel:
      description: A model that the analysis would fit.
      type: object
      properties:
        name: {type: string, description: Its name in the answer.}
        model: {description: 'The framework to fit, and its settings.', $ref: '#/components/schemas/Model'}
      required: [model, name]
      additionalProperties: false
    PowerRequest:
      description: A planned study, the grammar supposed to be true, and the analysis that would follow.
      type: object
      properties:
        data: {description: The items that each participant sees. Their frequencies are not used., $ref: '#/components/schemas/Tableaux'}
        grammar: {description: 'The true grammar, from which responses are simulated.', $ref: '#/components/schemas/Grammar'}
        participants:
          type: array
          minItems: 1
          maxItems: 50
          description: The numbers of participants to consider.
          items: {type: integer, minimum: 1, maximum: 100000}
        trials: {type: integer, default: 1, minimum: 1, maximum: 10000, description: Each participant's responses
            to each item.}
        participant_sd:
          description: The standard deviation of weights or ranking values between participants. One number, or
            numbers by name with 0 for the rest.
          anyOf:
          - {type: number, minimum: 0.0, maximum: 1000000.0}
          - type: object
            maxProperties: 5000
            additionalProperties: {type: number, minimum: 0.0, maximum: 1000000.0}
        models:
          type: array
          minItems: 2
          maxItems: 20
          description: To ask which would be picked.
          items: {$ref: '#/components/schemas/NamedModel'}
        truth: {type: string, description: Which of `models` is right; by default the one in the grammar's framework.}
        model: {description: 'In place of `models`: to ask whether this model would be found to need `drop`.', $ref: '#/components/schemas/Model'}
        drop:
          type: array
          minItems: 1
          maxItems: 5000
          description: 'With `model`: the constraints in question, tested together.'
          items: {type: string}
          uniqueItems: true
        criterion:
          type: string
          enum: [aic, aicc, bic, likelihood_ratio]
          description: 'How a model is picked: by default `aic` for `models`, `likelihood_ratio` for `drop`.'
        alpha: {type: number, default: 0.05, minimum: 1.0e-09, maximum: 0.5, description: The level of the test.}
        simulations: {type: integer, default: 200, minimum: 2, maximum: 10000, description: How many studies to
            simulate for each number of participants.}
        lapse: {type: number, minimum: 0.0, maximum: 0.99, description: 'The chance of a random response: by default
            0 for MaxEnt alone, otherwise 2e-5.'}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: For the simulated responses.}
      required: [data, grammar, participants]
      additionalProperties: false
    Power:
      description: What studies of one size would conclude.
      type: object
      properties:
        participants: {type: integer, description: The number of participants.}
        responses: {type: integer, description: The number of responses in one study.}
        power: {type: number, description: The share of studies that picked the true model.}
        standard_error: {type: number, description: The Monte Carlo error of that share.}
        lower: {type: number, description: The lower end of its 95% Wilson interval.}
        upper: {type: number, description: The upper end.}
        picked:
          type: object
          maxProperties: 5000
          description: Each model's share; a tie is shared evenly.
          additionalProperties: {type: number}
      required: [lower, participants, picked, power, responses, standard_error, upper]
      additionalProperties: false
    PowerAnswer:
      description: How often the right model would be picked.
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
        power:
          type: array
          description: In the order of `participants`.
          items: {$ref: '#/components/schemas/Power'}
        truth: {type: string, description: 'The model counted as right; with `drop`, `with` not `without`.'}
        summary: {type: string, description: The same as a table in plain text.}
      required: [power, settings, summary, truth, version, warnings]
      additionalProperties: false
    Unmatched:
      description: Trials that were not counted.
      type: object
      properties:
        item: {type: string, description: As in the log.}
        response: {type: string, description: As in the log; empty if there was none.}
        count: {type: integer, description: How many trials.}
      required: [count, item, response]
      additionalProperties: false
    Column:
      description: What a column was taken to be.
      type: object
      properties:
        name: {type: string, description: Its heading; empty if it has none.}
        letter: {type: string, description: Its letter in a spreadsheet.}
        role:
          type: string
          enum: [input, output, frequency, tableau, outcome, overt, weight, constraint, factor, ignored, item, response]
          description: Its role.
      required: [letter, name, role]
      additionalProperties: false
    FileRead:
      description: How a file was read.
      type: object
      properties:
        name:
          type: [string, 'null']
          description: Its name, if it came with one.
        format:
          type: string
          enum: [otsoft, csv, hgr, xlsx, xls, praat, json, trial_log, maxent_ot_prior, maxent_grammar_tool_prior]
          description: Its format.
        encoding:
          type: [string, 'null']
          description: Of a text file.
        separator:
          type: [string, 'null']
          description: Between the cells of a text file.
        sheet:
          type: [string, 'null']
          description: Of a workbook.
        columns:
          type: array
          description: Of a table.
          items: {$ref: '#/components/schemas/Column'}
      required: [columns, encoding, format, name, separator, sheet]
      additionalProperties: false
    ImportAnswer:
      description: What the files hold, and how they were read.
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
        data: {description: The tableaux; absent only for a prior file sent alone., $ref: '#/components/schemas/Data'}
        grammar: {description: 'The grammar, if the files hold one.', $ref: '#/components/schemas/Grammar'}
        prior: {description: 'From a prior file, ready for a model.', $ref: '#/components/schemas/Prior'}
        unmatched:
          type: array
          description: With trial logs, the commonest first.
          items: {$ref: '#/components/schemas/Unmatched'}
        n_tableaux: {type: integer, description: The number of tableaux.}
        n_candidates: {type: integer, description: The number of candidates in all.}
        n_constraints: {type: integer, description: The number of constraints.}
        files:
          type: array
          description: In the order sent.
          items: {$ref: '#/components/schemas/FileRead'}
      required: [files, n_candidates, n_constraints, n_tableaux, settings, version, warnings]
      additionalProperties: false
    ExportRequest:
      description: Tableaux, and the format in which to write them.
      type: object
      properties:
        data: {description: The tableaux., $ref: '#/components/schemas/Tableaux'}
        format:
          type: string
          enum: [otsoft, csv, xlsx, praat, praat_grammar, praat_distribution, latex, html]
          description: '`praat` is a Collection of both Praat objects.'
        grammar: {description: 'For Praat''s ranking values, or for weights and predictions in LaTeX and HTML.',
          $ref: '#/components/schemas/Grammar'}
        digits: {type: integer, default: 3, minimum: 0, maximum: 12, description: Decimals in LaTeX and HTML.}
        standalone: {type: boolean, default: true, description: 'A whole LaTeX or HTML document, or only its tables.'}
        drop_labels: {type: boolean, default: false, description: Let OTSoft and Praat files lose factors and outcomes.}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: For simulated predictions.}
      required: [data, format]
      additionalProperties: false
    PlotParameter:
      description: A fitted parameter.
      type: object
      properties:
        name: {type: string, description: Its name.}
        estimate: {type: number, description: Its value.}
        standard_error:
          type: [number, 'null']
          description: Gives the whisker, when there is no interval.
        lower:
          type: [number, 'null']
          description: The lower end of its interval.
        upper:
          type: [number, 'null']
          description: The upper end of its interval.
        status:
          type: string
          default: estimated
          enum: [estimated, fixed, at_bound, unidentified, prior_only]
          description: Sets its marker.
      required: [estimate, name]
    PlotIntervals:
      description: How the intervals were made.
      type: object
      properties:
        method: {type: string, description: Named in the legend.}
        level: {type: number, minimum: 0.0, maximum: 1.0, description: Named in the legend.}
      required: [level, method]
    PlotSettings:
      description: The settings of a fit.
      type: object
      properties:
        intervals:
          description: If they were asked for.
          anyOf:
          - {$ref: '#/components/schemas/PlotIntervals'}
          - {type: 'null'}
    PlotCurve:
      description: The course of a run of the gradual learner.
      type: object
      properties:
        trials:
          type: array
          minItems: 2
          maxItems: 2000
          description: The trials so far.
          items: {type: number}
        values:
          type: object
          maxProperties: 5000
          description: Each constraint's value at each.
          additionalProperties:
            type: array
            items: {type: number}
        log_likelihood:
          type: array
          description: The fit at each.
          items:
            type: [number, 'null']
      required: [log_likelihood, trials, values]
    PlotRankings:
      description: The rankings that the data require.
      type: object
      properties:
        required:
          type: array
          description: '[higher, lower] pairs.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: string}
            uniqueItems: true
        conditions:
          type: array
          description: Further demands, which are counted in a note.
          items:
            type: object
            additionalProperties: {}
        undecided:
          type: array
          description: Pairs that were not examined, likewise.
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: string}
            uniqueItems: true
      required: [required]
    PlotFit:
      description: The answer of `fit`, unchanged.
      type: object
      properties:
        grammar:
          description: The fitted grammar.
          anyOf:
          - {$ref: '#/components/schemas/Grammar'}
          - {type: 'null'}
        parameters:
          type: array
          description: For `weights`.
          items: {$ref: '#/components/schemas/PlotParameter'}
        settings: {description: For the legend of `weights`., $ref: '#/components/schemas/PlotSettings'}
        learning_curve: {description: For `learning`., $ref: '#/components/schemas/PlotCurve'}
        rankings: {description: For `hasse`., $ref: '#/components/schemas/PlotRankings'}
      required: [grammar]
    PlotModel:
      description: One model of a comparison.
      type: object
      properties:
        log_likelihood:
          type: [number, 'null']
          description: Its log likelihood.
        aic:
          type: [number, 'null']
          description: Its AIC.
        aicc:
          type: [number, 'null']
          description: Its AICc.
        bic:
          type: [number, 'null']
          description: Its BIC.
        name: {type: string, description: Its name.}
        grammar:
          description: null if it could not be fitted.
          anyOf:
          - {$ref: '#/components/schemas/Grammar'}
          - {type: 'null'}
        cv_log_likelihood:
          type: [number, 'null']
          description: Its cross-validated log likelihood.
        test_log_likelihood:
          type: [number, 'null']
          description: Its log likelihood on the test data.
        log_likelihood_standard_error:
          type: [number, 'null']
          description: The simulation error.
        cv_log_likelihood_standard_error:
          type: [number, 'null']
          description: The simulation error.
        test_log_likelihood_standard_error:
          type: [number, 'null']
          description: The simulation error.
      required: [name]
    PlotCriteria:
      description: How well a model does.
      type: object
      properties:
        log_likelihood:
          type: [number, 'null']
          description: Its log likelihood.
        aic:
          type: [number, 'null']
          description: Its AIC.
        aicc:
          type: [number, 'null']
          description: Its AICc.
        bic:
          type: [number, 'null']
          description: Its BIC.
    PlotComparison:
      description: The answer of `compare`, unchanged.
      type: object
      properties:
        models:
          type: array
          minItems: 1
          maxItems: 200
          description: Its models.
          items: {$ref: '#/components/schemas/PlotModel'}
        baseline: {description: The perfect model., $ref: '#/components/schemas/PlotCriteria'}
      required: [models]
    PlotRequest:
      description: What to draw. The grammars come from one of `fit`, `comparison` and `grammars`.
      type: object
      properties:
        kind:
          type: string
          enum: [families, sigmoids, scatter, weights, comparison, learning, hasse]
          description: The plot.
        data: {description: 'The tableaux, for `families`, `sigmoids` and `scatter`.', $ref: '#/components/schemas/Tableaux'}
        fit: {description: 'The answer of `fit`, unchanged.', $ref: '#/components/schemas/PlotFit'}
        comparison: {description: 'The answer of `compare`, unchanged.', $ref: '#/components/schemas/PlotComparison'}
        grammars:
          type: object
          maxProperties: 12
          description: Grammars, by the titles of their panels.
          additionalProperties: {description: 'A grammar, as `fit` returns it.', $ref: '#/components/schemas/Grammar'}
        outcome: {type: string, description: The `outcome` whose rate is plotted; by default the first in the data.}
        x: {type: string, description: 'For `families`: the factor along the horizontal axis.'}
        lines: {type: string, description: 'For `families` and `sigmoids`: the factor with a line for each level.'}
        levels:
          type: object
          maxProperties: 100
          description: The levels to show and their order, by factor.
          additionalProperties:
            type: array
            minItems: 1
            maxItems: 40
            items: {type: string}
            uniqueItems: true
        criterion:
          type: string
          enum: [log_likelihood, aic, aicc, bic, cv_log_likelihood, test_log_likelihood]
          description: 'For `comparison`: what to plot; `log_likelihood` by default.'
        format:
          type: string
          default: svg
          enum: [svg, png, pdf]
          description: The kind of file.
        title: {type: string, description: Set above the plot; none by default.}
        width: {type: number, minimum: 2.0, maximum: 40.0, description: In inches; by default it suits the contents.}
        height: {type: number, minimum: 1.0, maximum: 40.0, description: In inches; by default it suits the contents.}
        dpi: {type: integer, default: 300, minimum: 50, maximum: 1200, description: Pixels to the inch.}
        seed: {type: integer, default: 1, minimum: 0, maximum: 2147483647, description: For probabilities that must
            be simulated.}
      required: [kind]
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
