openapi: 3.0.3
info:
  title: paraphrased
  version: "1"
  license:
    name: MIT
  description: |
    Tells a tutoring system whether two English texts mean the same, or whether a student's answer states a teacher's reference, and why.

    A body is read as JSON whatever its `Content-Type`, so a plain `curl -d` works. Text is never cut short: past a limit the request is refused, and `/v1/info` gives the limits in force. Within them, whatever a student can type gets 200. One input and one `model.version` always give one answer, alone or in a batch.

    Verdicts and statuses are closed sets. Conflict kinds, notice codes and error codes may grow, and answers may gain fields. The inside of `explanation` is for people to read and may change.

    If the server has keys, each route under `/v1/` needs `Authorization: Bearer KEY`. Every answer has an `X-Request-Id` header: the request's own if it is up to 128 letters, digits and `._:=+/-`, or else a new one.
servers:
  - url: /
security:
  - {}
  - bearer: []
paths:
  /v1/score:
    post:
      operationId: score
      summary: Say whether two texts mean the same.
      description: Two texts are paraphrases when each states what the other does, minor detail aside.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ScoreRequest"}
            examples:
              negation:
                value: {text_a: Copper conducts heat., text_b: Copper does not conduct heat.}
              equivalents:
                value: {text_a: The cell stores ATP., text_b: The cell stores energy., equivalents: [[ATP, energy]], explain: true}
      responses:
        "200":
          description: The service's verdict, and those of the two published methods.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Score"}
              examples:
                negation:
                  value:
                    paraphrase: false
                    score: 0.01
                    uncertain: false
                    coverage: {a: 1, b: 1}
                    verbatim: 0
                    conflicts:
                      - kind: negation
                        a: {start: 7, end: 15, text: conducts}
                        b: {start: 7, end: 23, text: does not conduct}
                    notices: []
                    dependency: {paraphrase: true, score: 0.63, threshold: 0.46, similarity: 3, dissimilarity: 1.8}
                    pas: {paraphrase: false, score: 0.41, category: I}
                    model: {profile: default, version: 3f9a1c2e77b0}
        "400": {$ref: "#/components/responses/InvalidJSON"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "405": {$ref: "#/components/responses/MethodNotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Timeout"}
  /v1/score/batch:
    post:
      operationId: scoreBatch
      summary: Score many pairs.
      description: A pair that is malformed, too long, or not reached by the deadline fails alone.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BatchRequest"}
            examples:
              oneMalformed:
                value:
                  pairs:
                    - {id: "1", text_a: Owls hunt mice., text_b: Mice are hunted by owls.}
                    - {id: "2", text_a: Owls hunt mice.}
      responses:
        "200":
          description: A result for each pair, in the same order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Batch"}
              examples:
                oneMalformed:
                  value:
                    results:
                      - id: "1"
                        paraphrase: true
                        score: 0.98
                        uncertain: false
                        coverage: {a: 1, b: 1}
                        verbatim: 0
                        conflicts: []
                        notices: []
                        dependency: {paraphrase: false, score: 0.21, threshold: 0.46, similarity: 1, dissimilarity: 3.7}
                        pas: {paraphrase: true, score: 0.84, category: II}
                        model: {profile: default, version: 3f9a1c2e77b0}
                      - id: "2"
                        error: {type: "about:blank", title: Unprocessable Entity, status: 422, code: invalid_request, detail: "pairs[1].text_b is missing"}
        "400": {$ref: "#/components/responses/InvalidJSON"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "405": {$ref: "#/components/responses/MethodNotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Timeout"}
  /v1/assess:
    post:
      operationId: assess
      summary: Judge a student's answer against a teacher's references.
      description: |
        This asks whether the answer states a reference. One that says more, or leaves out what the question already said, can still be correct.

        The top level treats the expectations as alternatives. To have several ideas covered over a dialogue, send each turn alone and collect the ids that are `stated`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AssessRequest"}
            examples:
              partial:
                value:
                  question: Why does a puddle disappear on a sunny day?
                  references:
                    - {id: e1, text: The sun heats the water and the water evaporates.}
                    - {id: m1, text: The sun absorbs the water., kind: misconception}
                  answer: the sun heats the water
      responses:
        "200":
          description: The verdict on the answer, and a status for each reference.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Assessment"}
              examples:
                partial:
                  value:
                    verdict: partial
                    score: 0.25
                    uncertain: false
                    best_reference: e1
                    references:
                      - {id: e1, status: partial, score: 0.25, uncertain: false, conflicts: [], missing: [{start: 28, end: 48, text: the water evaporates}]}
                      - {id: m1, status: absent, score: 0.04, uncertain: false, conflicts: [], missing: [{start: 8, end: 15, text: absorbs}]}
                    notices: []
                    model: {profile: default, version: 3f9a1c2e77b0}
        "400": {$ref: "#/components/responses/InvalidJSON"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "405": {$ref: "#/components/responses/MethodNotAllowed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Timeout"}
  /v1/info:
    get:
      operationId: info
      summary: The build, the profiles and the limits of this replica.
      responses:
        "200":
          description: What this replica runs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Info"}
              examples:
                defaults:
                  value:
                    build: {version: devel, go: go1.26.0}
                    profiles: [{name: default, version: 3f9a1c2e77b0, stale: false}]
                    limits: {body_bytes: 1048576, text_length: 5000, batch_pairs: 1000, explain_pairs: 50, references: 64, equivalent_phrases: 500, phrase_length: 100, timeout_seconds: 10}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /healthz:
    get:
      operationId: health
      summary: 200 while the process lives.
      security: []
      responses:
        "200": {$ref: "#/components/responses/OK"}
  /readyz:
    get:
      operationId: ready
      summary: 200 while the replica should get traffic.
      security: []
      responses:
        "200": {$ref: "#/components/responses/OK"}
        "503":
          description: "`draining`: the replica is shutting down."
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
              examples:
                draining:
                  value: {type: "about:blank", title: Service Unavailable, status: 503, code: draining, detail: the server is shutting down}
  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus.
      security: []
      responses:
        "200":
          description: The Prometheus text format.
          content:
            text/plain:
              schema: {type: string}
              examples:
                excerpt:
                  value: 'paraphrased_verdicts_total{method="combined",profile="default",verdict="paraphrase"} 12'
  /openapi.yaml:
    get:
      operationId: spec
      summary: This specification.
      security: []
      responses:
        "200":
          description: An OpenAPI 3.0 document.
          content:
            application/yaml:
              schema: {type: object}
              examples:
                excerpt:
                  value: {openapi: 3.0.3}
  /docs:
    get:
      operationId: docs
      summary: This specification as a page.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Page"}
  /:
    get:
      operationId: playground
      summary: The playground.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Page"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  responses:
    OK:
      description: All is well.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string}
          examples:
            ok:
              value: {status: ok}
    Page:
      description: A page that loads nothing from elsewhere.
      content:
        text/html:
          schema: {type: string}
          examples:
            excerpt:
              value: <!doctype html>
    InvalidJSON:
      description: "`invalid_json`: the body is not JSON, is not UTF-8, or has data after the value."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            invalid_json:
              value: {type: "about:blank", title: Bad Request, status: 400, code: invalid_json, detail: "the body is not UTF-8"}
    Unauthorized:
      description: "`unauthorized`: the server has keys, and the bearer token is missing or wrong."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            unauthorized:
              value: {type: "about:blank", title: Unauthorized, status: 401, code: unauthorized, detail: "the Authorization header must be \"Bearer\" and a valid API key"}
    NotFound:
      description: "`not_found`: the answer for any path that is not listed here."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            not_found:
              value: {type: "about:blank", title: Not Found, status: 404, code: not_found, detail: "there is no such route; /docs lists them"}
    MethodNotAllowed:
      description: "`method_not_allowed`: the `Allow` header lists the route's methods."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            method_not_allowed:
              value: {type: "about:blank", title: Method Not Allowed, status: 405, code: method_not_allowed, detail: "this route takes POST"}
    TooLarge:
      description: "`too_large`: by default, a body over 1 MiB, a text over 5,000 code points, or over 1,000 pairs (50 with `explain`), 64 references, or 500 equivalent phrases of up to 100 code points."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            too_large:
              value: {type: "about:blank", title: Request Entity Too Large, status: 413, code: too_large, detail: "text_a has 5001 code points, and the limit is 5000"}
    Unprocessable:
      description: "`invalid_request`: a field is missing, null, unknown or mistyped. `unknown_profile`: this replica has no profile of that name."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            invalid_request:
              value: {type: "about:blank", title: Unprocessable Entity, status: 422, code: invalid_request, detail: "text_b is missing"}
            unknown_profile:
              value: {type: "about:blank", title: Unprocessable Entity, status: 422, code: unknown_profile, detail: "profile \"physics\" is not loaded; /v1/info lists those that are"}
    Overloaded:
      description: "`overloaded`: the queue is full. It is sent at once; try again after `Retry-After` seconds."
      headers:
        Retry-After:
          required: true
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            overloaded:
              value: {type: "about:blank", title: Too Many Requests, status: 429, code: overloaded, detail: "the queue is full; try again shortly"}
    Internal:
      description: "`internal`: our fault."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            internal:
              value: {type: "about:blank", title: Internal Server Error, status: 500, code: internal, detail: "the server failed; its log has the cause under this request's X-Request-Id"}
    Timeout:
      description: "`timeout`: the deadline, 10 seconds by default, has passed, and the work has stopped."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            timeout:
              value: {type: "about:blank", title: Service Unavailable, status: 503, code: timeout, detail: "the request's deadline passed before this work was done"}
  schemas:
    ScoreRequest:
      type: object
      additionalProperties: false
      required: [text_a, text_b]
      properties:
        text_a: {$ref: "#/components/schemas/Text"}
        text_b: {$ref: "#/components/schemas/Text"}
        profile: {$ref: "#/components/schemas/ProfileName"}
        explain: {type: boolean, default: false, description: Adds `explanation` to the answer.}
        equivalents: {$ref: "#/components/schemas/Equivalents"}
    BatchRequest:
      type: object
      additionalProperties: false
      required: [pairs]
      properties:
        pairs:
          type: array
          maxItems: 1000
          description: An item that is not a well-formed pair gets an `error` in its place.
          items:
            anyOf:
              - $ref: "#/components/schemas/Pair"
              - {nullable: true}
        profile: {$ref: "#/components/schemas/ProfileName"}
        explain: {type: boolean, default: false, description: Adds `explanation` to each result.}
        equivalents: {$ref: "#/components/schemas/Equivalents"}
    Pair:
      type: object
      additionalProperties: false
      required: [text_a, text_b]
      properties:
        id: {type: string, description: Returned with the result.}
        text_a: {$ref: "#/components/schemas/Text"}
        text_b: {$ref: "#/components/schemas/Text"}
    AssessRequest:
      type: object
      additionalProperties: false
      required: [references, answer]
      properties:
        question: {$ref: "#/components/schemas/Text"}
        references:
          type: array
          minItems: 1
          maxItems: 64
          items: {$ref: "#/components/schemas/Reference"}
        answer: {$ref: "#/components/schemas/Text"}
        profile: {$ref: "#/components/schemas/ProfileName"}
        explain: {type: boolean, default: false, description: Adds both published methods' results for each reference.}
        equivalents: {$ref: "#/components/schemas/Equivalents"}
    Reference:
      type: object
      additionalProperties: false
      required: [id, text]
      properties:
        id: {type: string, minLength: 1, description: Different for each reference of a request.}
        text: {type: string, minLength: 1, maxLength: 5000, description: It may not be blank.}
        kind: {type: string, enum: [expectation, misconception], default: expectation, description: The default is `expectation`.}
    Text:
      type: string
      maxLength: 5000
      description: English text, as it was typed.
    ProfileName:
      type: string
      default: default
      description: The profile to decide with. `default` if it is left out.
    Equivalents:
      type: array
      description: Groups of phrases that mean the same in this request. Case is ignored, and a phrase in its dictionary form matches its inflections.
      items:
        type: array
        minItems: 2
        items: {type: string, minLength: 1, maxLength: 100}
    Score:
      type: object
      required: [paraphrase, score, uncertain, coverage, verbatim, conflicts, notices, dependency, pas, model]
      properties:
        paraphrase: {type: boolean, description: "The service's own verdict: `score` is at least 0.5."}
        score: {type: number, minimum: 0, maximum: 1, description: Its calibrated probability. Swapping the texts does not change it. An empty text scores 0.}
        uncertain: {type: boolean, description: A tutor should ask again instead of deciding. A pair with a conflict is either no paraphrase or uncertain.}
        coverage: {$ref: "#/components/schemas/Coverage"}
        verbatim: {type: number, minimum: 0, maximum: 1, description: The share of B that is runs of three or more words copied from A. For a text shorter than that a run is the whole text.}
        conflicts:
          type: array
          items: {$ref: "#/components/schemas/Conflict"}
        notices:
          type: array
          items: {$ref: "#/components/schemas/Notice"}
        dependency: {$ref: "#/components/schemas/Dependency"}
        pas: {$ref: "#/components/schemas/PAS"}
        model: {$ref: "#/components/schemas/Model"}
        explanation:
          type: object
          description: "Only with `explain`. `a` and `b` have each text's `tokens`, `dependencies`, role `frames`, `entities`, and `matched` and `unmatched` spans. `dependency` has the paired and unpaired dependencies with their weights, and `pas` the tuple pairs and the 13 features. What is inside may change."
    Coverage:
      type: object
      description: How much of each text's content words the other has. A conflict does not always lower it.
      required: [a, b]
      properties:
        a: {type: number, minimum: 0, maximum: 1, description: How much of A's content B states.}
        b: {type: number, minimum: 0, maximum: 1, description: How much of B's content A states.}
    Dependency:
      type: object
      description: Lintean and Rus's weighted dependencies, as published.
      required: [paraphrase, score, threshold, similarity, dissimilarity]
      properties:
        paraphrase: {type: boolean, description: S > T·D.}
        score: {type: number, minimum: 0, maximum: 1, description: S/(S+D).}
        threshold: {type: number, minimum: 0, maximum: 1, description: "The same cut on the scale of `score`: T/(1+T)."}
        similarity: {type: number, minimum: 0, description: "S, the sum over paired dependencies."}
        dissimilarity: {type: number, minimum: 0, description: "D, the weight of the unpaired ones."}
    PAS:
      type: object
      description: Chitra and Rajkumar's predicate-argument matching, as published.
      required: [paraphrase, score, category]
      properties:
        paraphrase: {type: boolean, description: "`score` is at least 0.5."}
        score: {type: number, minimum: 0, maximum: 1, description: The output of the category's SVM as a probability.}
        category: {type: string, enum: [I, II, III, IV, V, VI, VII, VIII], description: The row of the paper's Table I.}
    Batch:
      type: object
      required: [results]
      properties:
        results:
          type: array
          items:
            anyOf:
              - allOf: [{$ref: "#/components/schemas/Score"}, {$ref: "#/components/schemas/PairID"}]
              - $ref: "#/components/schemas/FailedPair"
    PairID:
      type: object
      properties:
        id: {type: string, description: The pair's id if it had one.}
    FailedPair:
      type: object
      required: [error]
      properties:
        id: {type: string, description: The pair's id if it had one.}
        error: {$ref: "#/components/schemas/Problem"}
    Assessment:
      type: object
      required: [verdict, score, uncertain, best_reference, references, notices, model]
      properties:
        verdict:
          type: string
          enum: [no_answer, misconception, correct, contradictory, partial, irrelevant]
          description: "The first that applies. `no_answer`: blank, gibberish, \"I don't know\", a plea for help, or only the question again. `misconception`: it states one. `correct`: it states an expectation. `contradictory`: it contradicts one. `partial`: it states part of one."
        score: {type: number, minimum: 0, maximum: 1, description: The probability of `correct`.}
        uncertain: {type: boolean, description: A tutor should ask again instead of deciding.}
        best_reference: {type: string, nullable: true, description: The id of the reference behind the verdict.}
        references:
          type: array
          items: {$ref: "#/components/schemas/ReferenceResult"}
        notices:
          type: array
          items: {$ref: "#/components/schemas/Notice"}
        model: {$ref: "#/components/schemas/Model"}
    ReferenceResult:
      type: object
      required: [id, status, score, uncertain, conflicts, missing]
      properties:
        id: {type: string}
        status: {type: string, enum: [stated, partial, contradicted, absent]}
        score: {type: number, minimum: 0, maximum: 1, description: The probability that the answer states this reference.}
        uncertain: {type: boolean}
        conflicts:
          type: array
          description: "`a` is in the reference and `b` in the answer."
          items: {$ref: "#/components/schemas/Conflict"}
        missing:
          type: array
          description: The parts of the reference that neither the answer nor the question has.
          items: {$ref: "#/components/schemas/Span"}
        dependency: {$ref: "#/components/schemas/Dependency"}
        pas: {$ref: "#/components/schemas/PAS"}
    Conflict:
      type: object
      description: A place where the texts disagree.
      required: [kind, a, b]
      properties:
        kind: {type: string, description: "`negation`, `opposite`, `swapped_roles`, `quantity` (a number, unit or quantifier) or `substitution` (another name or term in the same place). More may be added."}
        a: {$ref: "#/components/schemas/Span"}
        b: {$ref: "#/components/schemas/Span"}
    Span:
      type: object
      description: A part of a text. Offsets count Unicode code points in the text exactly as it was sent.
      required: [start, end, text]
      properties:
        start: {type: integer, minimum: 0}
        end: {type: integer, minimum: 0, description: Exclusive.}
        text: {type: string}
    Notice:
      type: object
      required: [code, field]
      properties:
        code: {type: string, description: "`empty`, `gibberish`, `not_english` or `spelling_corrected`. More may be added."}
        field: {type: string, description: "`text_a`, `text_b` or `answer`."}
    Model:
      type: object
      description: What gave this answer.
      required: [profile, version]
      properties:
        profile: {type: string}
        version: {type: string, description: A digest of the profile and the embedded models; the same as in `/v1/info`.}
    Info:
      type: object
      required: [build, profiles, limits]
      properties:
        build:
          type: object
          description: The `version` of the service, and that of `go`.
          required: [version, go]
          properties:
            version: {type: string}
            go: {type: string}
        profiles:
          type: array
          items: {$ref: "#/components/schemas/Profile"}
        limits: {$ref: "#/components/schemas/Limits"}
    Profile:
      type: object
      required: [name, version, stale]
      properties:
        name: {type: string}
        version: {type: string}
        stale: {type: boolean, description: It was fitted with other parser and role models and should be calibrated again.}
    Limits:
      type: object
      description: The limits in force. Lengths are in code points.
      required: [body_bytes, text_length, batch_pairs, explain_pairs, references, equivalent_phrases, phrase_length, timeout_seconds]
      properties:
        body_bytes: {type: integer}
        text_length: {type: integer}
        batch_pairs: {type: integer}
        explain_pairs: {type: integer}
        references: {type: integer}
        equivalent_phrases: {type: integer}
        phrase_length: {type: integer}
        timeout_seconds: {type: number}
    Problem:
      type: object
      description: An error, as RFC 9457 describes it.
      required: [type, title, status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code: {type: string, description: Stable and meant for programs. More may be added.}
        detail: {type: string, description: Names the field and the cause.}
