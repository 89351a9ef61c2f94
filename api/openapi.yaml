openapi: 3.0.3
info:
  title: paraphrased
  version: "1"
  license:
    name: MIT
  description: |
    Tells a tutoring system whether two English texts mean the same, or whether a student's answer states a teacher's reference, and why.

    A body is read as JSON whatever its `Content-Type`, so a plain `curl -d` works. Text is never cut short: past a limit the request is refused, and `/v1/info` gives the limits in force. Within them, whatever a student can type gets 200. One input and one `model.version` always give one answer, alone or in a batch; with the encoder, on one kind of processor. The exceptions are a language model, a reader that there was no time to ask, and new marks in the store, and a reason says which.

    The examples show the default server's answers. Scores differ a little from one kind of processor to another.

    Verdicts and statuses are closed sets. Conflict kinds, reason codes, notice codes and error codes may grow, and answers may gain fields. The inside of `explanation` is for people to read and may change.

    If the server has keys, each route under `/v1/` needs `Authorization: Bearer KEY`. A teacher's key opens those too, sees hidden references, and is always needed to read other students' answers or to change a mark. Every answer has an `X-Request-Id` header: the request's own if it is up to 128 letters, digits and `._:=+/-`, or else a new one.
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
                description: |-
                  curl localhost:8080/v1/score -d '{"text_a": "Copper conducts heat.", "text_b": "Copper does not conduct heat."}'
                value: {"text_a": "Copper conducts heat.", "text_b": "Copper does not conduct heat."}
              equivalents:
                description: |-
                  curl localhost:8080/v1/score -d '{"text_a": "The cell stores ATP.", "text_b": "The cell stores energy.", "equivalents": [["ATP", "energy"]]}'
                value: {"text_a": "The cell stores ATP.", "text_b": "The cell stores energy.", "equivalents": [["ATP", "energy"]]}
      responses:
        "200":
          description: The service's verdict, and those of the two published methods and the encoder.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Score"}
              examples:
                negation:
                  value: {"paraphrase": false, "score": 0.02, "uncertain": false, "reasons": [{"code": "negated", "doubt": false, "detail": "The first text has “conducts” where the second has “does not conduct”."}], "coverage": {"a": 1, "b": 1}, "verbatim": 0, "conflicts": [{"kind": "negation", "a": {"start": 7, "end": 15, "text": "conducts"}, "b": {"start": 7, "end": 23, "text": "does not conduct"}}], "notices": [], "dependency": {"paraphrase": true, "score": 0.652173, "threshold": 0.387104, "similarity": 3, "dissimilarity": 1.6}, "pas": {"paraphrase": true, "score": 0.816204, "category": "I"}, "encoder": {"paraphrase": false, "score": 0.00318}, "model": {"profile": "default", "version": "2ba05a8f2106", "encoder": "cross-encoder/nli-deberta-v3-xsmall"}}
                equivalents:
                  value: {"paraphrase": true, "score": 0.994597, "uncertain": false, "reasons": [{"code": "same_meaning", "doubt": false, "detail": "It says the same thing."}], "coverage": {"a": 1, "b": 1}, "verbatim": 0.75, "conflicts": [], "notices": [], "dependency": {"paraphrase": true, "score": 0.6, "threshold": 0.387104, "similarity": 3, "dissimilarity": 2}, "pas": {"paraphrase": true, "score": 0.914664, "category": "II"}, "encoder": {"paraphrase": true, "score": 0.976221}, "model": {"profile": "default", "version": "2ba05a8f2106", "encoder": "cross-encoder/nli-deberta-v3-xsmall"}}
        "400": {$ref: "#/components/responses/InvalidJSON"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "405": {$ref: "#/components/responses/MethodNotAllowed"}
        "408": {$ref: "#/components/responses/RequestTimeout"}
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
              twoPairs:
                description: |-
                  curl localhost:8080/v1/score/batch -d '{"pairs": [{"id": "1", "text_a": "Owls hunt mice.", "text_b": "Mice are hunted by owls."}, {"id": "2", "text_a": "Owls hunt mice.", "text_b": "Mice hunt owls."}]}'
                value: {"pairs": [{"id": "1", "text_a": "Owls hunt mice.", "text_b": "Mice are hunted by owls."}, {"id": "2", "text_a": "Owls hunt mice.", "text_b": "Mice hunt owls."}]}
      responses:
        "200":
          description: A result for each pair, in the same order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Batch"}
              examples:
                twoPairs:
                  value: {"results": [{"id": "1", "paraphrase": true, "score": 0.996838, "uncertain": false, "reasons": [{"code": "same_meaning", "doubt": false, "detail": "It says the same thing."}], "coverage": {"a": 1, "b": 1}, "verbatim": 0, "conflicts": [], "notices": [], "dependency": {"paraphrase": true, "score": 0.967741, "threshold": 0.387104, "similarity": 3, "dissimilarity": 0.1}, "pas": {"paraphrase": true, "score": 0.873734, "category": "II"}, "encoder": {"paraphrase": true, "score": 0.98887}, "model": {"profile": "default", "version": "2ba05a8f2106", "encoder": "cross-encoder/nli-deberta-v3-xsmall"}}, {"id": "2", "paraphrase": false, "score": 0.000973, "uncertain": false, "reasons": [{"code": "other_meaning", "doubt": false, "detail": "The two texts do not say the same thing."}, {"code": "roles_swapped", "doubt": false, "detail": "The first text has “Owls hunt mice” where the second has “Mice hunt owls”."}], "coverage": {"a": 1, "b": 1}, "verbatim": 0, "conflicts": [{"kind": "swapped_roles", "a": {"start": 0, "end": 14, "text": "Owls hunt mice"}, "b": {"start": 0, "end": 14, "text": "Mice hunt owls"}}], "notices": [], "dependency": {"paraphrase": true, "score": 1, "threshold": 0.387104, "similarity": 2.477699, "dissimilarity": 0}, "pas": {"paraphrase": true, "score": 0.959529, "category": "II"}, "encoder": {"paraphrase": false, "score": 0.001798}, "model": {"profile": "default", "version": "2ba05a8f2106", "encoder": "cross-encoder/nli-deberta-v3-xsmall"}}]}
        "400": {$ref: "#/components/responses/InvalidJSON"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "405": {$ref: "#/components/responses/MethodNotAllowed"}
        "408": {$ref: "#/components/responses/RequestTimeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Timeout"}
  /v1/assess:
    post:
      operationId: assess
      summary: Judge a student's answer against a teacher's references.
      description: This asks whether the answer states each reference. One that says more, or leaves out what the question already said, can still be correct. Send a dialogue's earlier turns each time.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AssessRequest"}
            examples:
              partial:
                description: |-
                  curl localhost:8080/v1/assess -d '{"question": "Why does a puddle disappear on a sunny day?", "references": [{"id": "e1", "text": "The sun heats the water and the water evaporates."}, {"id": "m1", "text": "The sun absorbs the water.", "kind": "misconception"}], "answer": "the sun heats the water"}'
                value: {"question": "Why does a puddle disappear on a sunny day?", "references": [{"id": "e1", "text": "The sun heats the water and the water evaporates."}, {"id": "m1", "text": "The sun absorbs the water.", "kind": "misconception"}], "answer": "the sun heats the water"}
              dialogue:
                description: |-
                  curl localhost:8080/v1/assess -d '{"question": "Why does raising interest rates slow inflation?", "references": [{"id": "e1", "text": "Borrowing becomes more expensive.", "wordings": ["Loans cost more."], "points": 2}, {"id": "e2", "text": "People spend less."}], "require": 2, "history": ["loans cost more"], "answer": "so people spend less"}'
                value: {"question": "Why does raising interest rates slow inflation?", "references": [{"id": "e1", "text": "Borrowing becomes more expensive.", "wordings": ["Loans cost more."], "points": 2}, {"id": "e2", "text": "People spend less."}], "require": 2, "history": ["loans cost more"], "answer": "so people spend less"}
      responses:
        "200":
          description: The verdict on the answer, and a status for each reference.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Assessment"}
              examples:
                partial:
                  value: {"verdict": "partial", "score": 0.10968, "confidence": 0.890319, "uncertain": false, "reasons": [{"code": "incomplete", "doubt": false, "detail": "It says only a part of the reference.", "reference": "e1"}], "feedback": "That's part of it. What else can you add?", "best_reference": "e1", "references": [{"id": "e1", "status": "partial", "score": 0.10968, "uncertain": false, "conflicts": [], "missing": [{"start": 28, "end": 48, "text": "the water evaporates"}], "evidence": []}, {"id": "m1", "status": "absent", "score": 0.007552, "uncertain": false, "conflicts": [], "missing": [{"start": 8, "end": 15, "text": "absorbs"}], "evidence": []}], "notices": [], "model": {"profile": "default", "version": "2ba05a8f2106", "encoder": "cross-encoder/nli-deberta-v3-xsmall"}, "points": 0.5, "max_points": 1, "extra": []}
                dialogue:
                  value: {"verdict": "correct", "score": 0.970343, "confidence": 0.970343, "uncertain": false, "reasons": [{"code": "same_text", "doubt": false, "detail": "The words are the same.", "reference": "e1"}, {"code": "same_meaning", "doubt": false, "detail": "It says the same thing.", "reference": "e2"}], "feedback": "That's right.", "best_reference": "e1", "references": [{"id": "e1", "status": "stated", "score": 1, "uncertain": false, "conflicts": [], "missing": [], "evidence": [{"start": 0, "end": 15, "text": "loans cost more", "turn": 0}]}, {"id": "e2", "status": "stated", "score": 0.970343, "uncertain": false, "conflicts": [], "missing": [], "evidence": [{"start": 3, "end": 20, "text": "people spend less"}]}], "notices": [], "model": {"profile": "default", "version": "2ba05a8f2106", "encoder": "cross-encoder/nli-deberta-v3-xsmall"}, "points": 3, "max_points": 3, "extra": []}
        "400": {$ref: "#/components/responses/InvalidJSON"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "405": {$ref: "#/components/responses/MethodNotAllowed"}
        "408": {$ref: "#/components/responses/RequestTimeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Timeout"}
  /v1/assess/batch:
    post:
      operationId: assessBatch
      summary: Assess many answers to one exercise.
      description: The exercise is analysed once. An answer that is malformed, too long, or not reached by the deadline fails alone.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AssessBatchRequest"}
            examples:
              withExamples:
                description: |-
                  curl localhost:8080/v1/assess/batch -d '{"question": "Why does a puddle disappear on a sunny day?", "references": [{"id": "e1", "text": "The water evaporates."}], "examples": [{"answer": "it dries up", "label": "correct"}], "answers": [{"id": "ada", "answer": "it just dries up"}, {"id": "bo", "answer": "idk"}]}'
                value: {"question": "Why does a puddle disappear on a sunny day?", "references": [{"id": "e1", "text": "The water evaporates."}], "examples": [{"answer": "it dries up", "label": "correct"}], "answers": [{"id": "ada", "answer": "it just dries up"}, {"id": "bo", "answer": "idk"}]}
      responses:
        "200":
          description: A result for each answer, in the same order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AssessBatch"}
              examples:
                withExamples:
                  value: {"results": [{"id": "ada", "verdict": "correct", "score": 0.865533, "confidence": 0.865533, "uncertain": false, "reasons": [{"code": "same_meaning", "doubt": false, "detail": "It says the same thing.", "reference": "e1"}, {"code": "near_cut", "doubt": false, "detail": "It is too near the line to be sure.", "reference": "e1"}, {"code": "examples", "doubt": false, "detail": "It is marked as the teacher marked other answers."}], "feedback": "That's right.", "best_reference": "e1", "references": [{"id": "e1", "status": "stated", "score": 0.687309, "uncertain": true, "conflicts": [], "missing": [], "evidence": [{"start": 0, "end": 16, "text": "it just dries up"}]}], "notices": [], "model": {"profile": "default", "version": "2ba05a8f2106", "encoder": "cross-encoder/nli-deberta-v3-xsmall"}, "points": 1, "max_points": 1, "extra": []}, {"id": "bo", "verdict": "no_answer", "score": 0, "confidence": 1, "uncertain": false, "reasons": [{"code": "no_attempt", "doubt": false, "detail": "It makes no attempt at an answer."}], "feedback": "Have a go, even if you aren't sure.", "best_reference": null, "references": [{"id": "e1", "status": "absent", "score": 0, "uncertain": false, "conflicts": [], "missing": [{"start": 0, "end": 20, "text": "The water evaporates"}], "evidence": []}], "notices": [], "model": {"profile": "default", "version": "2ba05a8f2106", "encoder": "cross-encoder/nli-deberta-v3-xsmall"}, "points": 0, "max_points": 1, "extra": []}], "choices": [0, 0.5, 1], "expected_wrong": {"likely": 0.1, "at_most": 2}, "review": [0, 1]}
        "400": {$ref: "#/components/responses/InvalidJSON"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "405": {$ref: "#/components/responses/MethodNotAllowed"}
        "408": {$ref: "#/components/responses/RequestTimeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Timeout"}
  /v1/check:
    post:
      operationId: check
      summary: Find what would make an exercise misjudge.
      description: It finds more with the encoder, and never asks the language model.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CheckRequest"}
            examples:
              needsMatch:
                description: |-
                  curl localhost:8080/v1/check -d '{"question": "What is the past tense of teach?", "references": [{"id": "e1", "text": "taught"}]}'
                value: {"question": "What is the past tense of teach?", "references": [{"id": "e1", "text": "taught"}]}
      responses:
        "200":
          description: The problems, each with what to change.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Check"}
              examples:
                needsMatch:
                  value: {"problems": [{"code": "needs_match", "severity": "warning", "reference": "e1", "detail": "The question asks for a form (“past tense”), and another form would have the same meaning. Set match to exact."}], "read_as": {"question": "What is the past tense of teach?", "references": [{"id": "e1", "text": "taught", "kind": "expectation"}]}}
        "400": {$ref: "#/components/responses/InvalidJSON"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "405": {$ref: "#/components/responses/MethodNotAllowed"}
        "408": {$ref: "#/components/responses/RequestTimeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Timeout"}
  /v1/exercises:
    get:
      operationId: exercises
      summary: The exercises that requests can name, without their references.
      x-command: |-
        curl localhost:8080/v1/exercises
      responses:
        "200":
          description: Each one's name, digest, question and points.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Exercises"}
              examples:
                one:
                  value: {"exercises": [{"name": "puddle", "digest": "5b1f0c7a9e2d", "question": "Why does a puddle disappear on a sunny day?", "max_points": 2}]}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/StoreUnavailable"}
  /v1/exercises/{name}/review:
    get:
      operationId: review
      summary: The stored answers that a teacher should mark next.
      description: Disputed answers come first, then those whose marks are unconfirmed, and then doubts with spot checks among them. No language model is asked for these results.
      x-command: |-
        curl localhost:8080/v1/exercises/2-interest/review -H "Authorization: Bearer $TEACHER_KEY"
      security:
        - teacher: []
      parameters:
        - {$ref: "#/components/parameters/ExerciseName"}
        - {name: limit, in: query, description: The most answers to return., schema: {type: integer, minimum: 0, maximum: 1000, default: 20}}
      responses:
        "200":
          description: The answers in order, and how much is still wrong.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
              examples:
                one:
                  value: {"answers": [{"answer_id": "3f9c2b7a51d04e68a1c7e90b5d2f8a46c01d7e3b", "answer": "it dries up", "count": 3, "why": "disputed", "result": {"verdict": "irrelevant", "score": 0.1, "confidence": 0.65, "uncertain": true, "best_reference": null, "references": [{"id": "1", "status": "absent", "score": 0.1, "uncertain": false, "conflicts": [], "missing": [], "evidence": []}], "notices": [], "model": {"profile": "default", "version": "e00e148f4fe3"}, "points": 0, "max_points": 1, "extra": []}}], "marks": 0, "unconfirmed": 0, "disputed": 1, "unread": 3, "expected_wrong": {"likely": 1.1, "at_most": 3}, "enough": false, "regrading": 0, "exercise": {"question": "Why does a puddle disappear?", "references": [{"id": "1", "text": "The water evaporates.", "kind": "expectation"}]}, "max_points": 1, "choices": [0, 0.5, 1]}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotStored"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/StoreUnavailable"}
  /v1/exercises/{name}/confirm:
    post:
      operationId: confirm
      summary: Say that an edited exercise's marks all still hold.
      description: If its points have changed, each mark keeps its share of them, or its ideas. To confirm or change one mark, give it again.
      x-command: |-
        curl localhost:8080/v1/exercises/2-interest/confirm -X POST -H "Authorization: Bearer $TEACHER_KEY"
      security:
        - teacher: []
      parameters:
        - {$ref: "#/components/parameters/ExerciseName"}
      responses:
        "200":
          description: How many marks count again.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Confirmed"}
              examples:
                some:
                  value: {"confirmed": 12}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotStored"}
        "503": {$ref: "#/components/responses/StoreUnavailable"}
  /v1/answers/{id}:
    get:
      operationId: answer
      summary: A stored answer's result as it would be now, and its mark.
      description: Spans index the answer as it was first recorded, in plain text.
      x-command: |-
        curl localhost:8080/v1/answers/ANSWER_ID
      parameters:
        - {$ref: "#/components/parameters/AnswerID"}
      responses:
        "200":
          description: The result, and the mark if there is one.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StoredAnswer"}
              examples:
                marked:
                  value: {"result": {"verdict": "correct", "score": 1, "confidence": 1, "uncertain": false, "reasons": [{"code": "teacher_mark", "doubt": false, "detail": "The teacher has marked this answer."}], "feedback": "That's right.", "best_reference": "1", "references": [{"id": "1", "status": "absent", "score": 0.1, "uncertain": false, "conflicts": [], "missing": [], "evidence": []}], "notices": [], "model": {"profile": "default", "version": "e00e148f4fe3"}, "points": 1, "max_points": 1, "extra": [], "decided_by": "teacher"}, "mark": {"label": "correct", "points": 1}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotStored"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/Overloaded"}
        "503": {$ref: "#/components/responses/StoreUnavailable"}
    delete:
      operationId: forget
      summary: Forget an answer, and its mark.
      x-command: |-
        curl localhost:8080/v1/answers/ANSWER_ID -X DELETE -H "Authorization: Bearer $TEACHER_KEY"
      security:
        - teacher: []
      parameters:
        - {$ref: "#/components/parameters/AnswerID"}
      responses:
        "204": {description: "It is done, and on disk."}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotStored"}
        "503": {$ref: "#/components/responses/StoreUnavailable"}
  /v1/answers/{id}/dispute:
    post:
      operationId: dispute
      summary: Put an answer first in its exercise's review, until a teacher marks it.
      x-command: |-
        curl localhost:8080/v1/answers/ANSWER_ID/dispute -X POST
      parameters:
        - {$ref: "#/components/parameters/AnswerID"}
      responses:
        "204": {description: "It is done, and on disk."}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotStored"}
        "503": {$ref: "#/components/responses/StoreUnavailable"}
  /v1/answers/{id}/mark:
    put:
      operationId: mark
      summary: Give an answer a teacher's mark.
      description: The mark is on disk before this answers. It counts as an example at once on this replica, and within five seconds on the others.
      x-command: |-
        curl localhost:8080/v1/answers/ANSWER_ID/mark -X PUT -H "Authorization: Bearer $TEACHER_KEY" -d '{"points": 1}'
      security:
        - teacher: []
      parameters:
        - {$ref: "#/components/parameters/AnswerID"}
        - {name: If-None-Match, in: header, description: "With `*`, a different mark that is there already is not replaced.", schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MarkRequest"}
      responses:
        "200":
          description: The mark, with both its label and its points.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Marked"}
              examples:
                points:
                  value: {"mark": {"label": "correct", "points": 1}}
        "400": {$ref: "#/components/responses/InvalidJSON"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotStored"}
        "408": {$ref: "#/components/responses/RequestTimeout"}
        "412": {$ref: "#/components/responses/AlreadyMarked"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "503": {$ref: "#/components/responses/StoreUnavailable"}
    delete:
      operationId: unmark
      summary: Take an answer's mark away.
      description: A dispute that the mark settled is open again.
      x-command: |-
        curl localhost:8080/v1/answers/ANSWER_ID/mark -X DELETE -H "Authorization: Bearer $TEACHER_KEY"
      security:
        - teacher: []
      parameters:
        - {$ref: "#/components/parameters/AnswerID"}
      responses:
        "204": {description: "It is done, and on disk."}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotStored"}
        "503": {$ref: "#/components/responses/StoreUnavailable"}
  /v1/info:
    get:
      operationId: info
      x-command: |-
        curl localhost:8080/v1/info
      summary: The build, the profiles and the limits of this replica.
      responses:
        "200":
          description: What this replica runs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Info"}
              examples:
                defaults:
                  value: {"build": {"version": "v1.1.0", "go": "go1.26.8"}, "model": {}, "profiles": [{"name": "default", "version": "b2ecb4073d45", "stale": false}], "limits": {"body_bytes": 1048576, "text_length": 5000, "batch_pairs": 1000, "explain_pairs": 50, "references": 64, "equivalent_phrases": 500, "phrase_length": 100, "examples": 200, "history": 20, "timeout_seconds": 10}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /healthz:
    get:
      operationId: health
      x-command: |-
        curl localhost:8080/healthz
      summary: 200 while the process lives.
      security: []
      responses:
        "200": {$ref: "#/components/responses/OK"}
  /readyz:
    get:
      operationId: ready
      x-command: |-
        curl localhost:8080/readyz
      summary: 200 while the replica should get traffic.
      security: []
      responses:
        "200": {$ref: "#/components/responses/OK"}
        "503":
          description: "`draining`: the replica is shutting down. `unhealthy`: an encoder's file has changed since it was loaded."
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
              examples:
                draining:
                  value: {type: "about:blank", title: Service Unavailable, status: 503, code: draining, detail: the server is shutting down}
  /metrics:
    get:
      operationId: metrics
      x-command: |-
        curl localhost:8080/metrics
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
      x-command: |-
        curl localhost:8080/openapi.yaml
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
      x-command: |-
        curl localhost:8080/docs
      summary: This specification as a page.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Page"}
  /review:
    get:
      operationId: reviewPage
      x-command: |-
        curl localhost:8080/review
      summary: The page on which teachers mark stored answers.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Page"}
  /:
    get:
      operationId: playground
      x-command: |-
        curl localhost:8080/
      summary: The playground.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Page"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: "An API key, or a teacher's."}
    teacher: {type: http, scheme: bearer, description: "A teacher's key."}
  parameters:
    AnswerID: {name: id, in: path, required: true, description: "A result's `answer_id`.", schema: {type: string, pattern: "^[A-Za-z0-9_-]+$"}}
    ExerciseName: {name: name, in: path, required: true, description: "One of `/v1/exercises`.", schema: {type: string}}
  responses:
    OK:
      description: All is well.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, description: Always `ok`.}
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
      description: "`unauthorized`: the route needs a key, and the bearer token is missing or wrong."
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
    Forbidden:
      description: "`forbidden`: the route needs a teacher's key, and this is an API key."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            forbidden:
              value: {type: "about:blank", title: Forbidden, status: 403, code: forbidden, detail: "this route needs a teacher's key, and that is an API key"}
    NotStored:
      description: "`no_store`: the server has no store. `unknown_answer`: no answer has this id, or it has been deleted. `not_found`: no exercise has this name."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            no_store:
              value: {type: "about:blank", title: Not Found, status: 404, code: no_store, detail: "this server keeps no answers; start it with --store"}
    AlreadyMarked:
      description: "`already_marked`: the request has `If-None-Match: *`, and the answer has another mark."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            already_marked:
              value: {type: "about:blank", title: Precondition Failed, status: 412, code: already_marked, detail: "the answer has another mark already; to replace it, leave out If-None-Match"}
    StoreUnavailable:
      description: "`store_unavailable`: the store is slow, full or down. `timeout`: the deadline has passed. Either is safe to retry."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            store_unavailable:
              value: {type: "about:blank", title: Service Unavailable, status: 503, code: store_unavailable, detail: "the store is slow, full or down, so this may not have been done; try again shortly"}
    MethodNotAllowed:
      description: "`method_not_allowed`: the `Allow` header lists the route's methods."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            method_not_allowed:
              value: {type: "about:blank", title: Method Not Allowed, status: 405, code: method_not_allowed, detail: "this route takes POST"}
    RequestTimeout:
      description: "`request_timeout`: the client was too slow to send the body."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            request_timeout:
              value: {type: "about:blank", title: Request Timeout, status: 408, code: request_timeout, detail: "the body did not arrive in time"}
    TooLarge:
      description: "`too_large`: by default, a body over 1 MiB, a text over 5,000 code points, or over 1,000 items in a batch (50 with `explain`), 64 references and wordings, 256 hints and phrases to reject or ignore, 20 earlier turns, 2,000 examples, or 500 equivalent phrases of up to 100 code points. Also examples that the deadline has no room for; `detail` says how many would fit."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            too_large:
              value: {type: "about:blank", title: Request Entity Too Large, status: 413, code: too_large, detail: "text_a has 5001 code points, and the limit is 5000"}
    Unprocessable:
      description: "`invalid_request`: a field is missing, null, unknown or mistyped. `unknown_profile`: this replica has no profile of that name. `no_encoder`: `encoder` is true, and the server or the profile has none. `no_llm`: `llm` is `always`, and the server has none. `unknown_exercise`: it has no exercise of that name."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            invalid_request:
              value: {type: "about:blank", title: Unprocessable Entity, status: 422, code: invalid_request, detail: "text_b is missing"}
            unknown_profile:
              value: {type: "about:blank", title: Unprocessable Entity, status: 422, code: unknown_profile, detail: "profile \"physics\" is not loaded; /v1/info lists those that are"}
            no_encoder:
              value: {type: "about:blank", title: Unprocessable Entity, status: 422, code: no_encoder, detail: "no encoder is loaded; start with --encoder hub"}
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
      description: "Two texts to compare."
      additionalProperties: false
      required: [text_a, text_b]
      properties:
        text_a: {type: string, maxLength: 5000, description: "One text, as it was typed."}
        text_b: {type: string, maxLength: 5000, description: "The other."}
        profile: {type: string, default: default, description: "The profile to decide with."}
        explain: {type: boolean, default: false, description: "Adds `explanation` to the answer."}
        equivalents: {$ref: "#/components/schemas/Equivalents"}
        encoder: {type: boolean, description: "False judges by words alone. True insists on the encoder. If it is left out, the encoder is used where the server and the profile have one."}
        format: {type: string, enum: [text, html], default: text, description: "With `html`, every text is a fragment from a rich-text editor. Spans still index the text as sent. Simple LaTeX is read in either format."}
        llm: {type: string, enum: [doubts, always, never], description: "When to ask the server's language model, if it has one. If it is left out: `doubts`, or `always` for an exercise with `marking_notes`."}
        restatement: {type: boolean, default: false, description: "`text_a` is a passage, and `text_b` a student's attempt to say it in their own words. It needs the encoder."}
    BatchRequest:
      type: object
      description: "Pairs to compare under the same options."
      additionalProperties: false
      required: [pairs]
      properties:
        pairs: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Pair"}, description: "An item that is not a well-formed pair gets an `error` in its place."}
        profile: {type: string, default: default, description: "The profile to decide with."}
        explain: {type: boolean, default: false, description: "Adds `explanation` to each result."}
        equivalents: {$ref: "#/components/schemas/Equivalents"}
        encoder: {type: boolean, description: "False judges by words alone. True insists on the encoder. If it is left out, the encoder is used where the server and the profile have one."}
        format: {type: string, enum: [text, html], default: text, description: "With `html`, every text is a fragment from a rich-text editor. Spans still index the text as sent. Simple LaTeX is read in either format."}
        llm: {type: string, enum: [doubts, always, never], description: "When to ask the server's language model, if it has one. If it is left out: `doubts`, or `always` for an exercise with `marking_notes`."}
        restatement: {type: boolean, default: false, description: "`text_a` is a passage, and `text_b` a student's attempt to say it in their own words. It needs the encoder."}
    Pair:
      type: object
      description: "One pair of a batch. A text past the limit fails only this pair."
      additionalProperties: false
      required: [text_a, text_b]
      properties:
        id: {type: string, description: "Returned with the result."}
        text_a: {type: string, description: "One text, as it was typed."}
        text_b: {type: string, description: "The other."}
    AssessRequest:
      type: object
      description: "An exercise, and a student's answer to it."
      additionalProperties: false
      required: [answer]
      properties:
        question: {type: string, maxLength: 5000, description: "What was asked. An answer need not repeat what it says."}
        references: {type: array, maxItems: 64, items: {$ref: "#/components/schemas/Reference"}, description: "What the teacher expects, and the misconceptions to look for. A request needs at least one, unless it has `exercise`, or has `max_points` and so is learned from `examples` alone."}
        require: {type: integer, minimum: 1, description: "How many expectations `correct` needs: 1 if it is left out, and no more than there are."}
        max_points: {type: number, minimum: 0.0001, maximum: 1000000, description: "What a full answer earns. The references' points are scaled to it. If it is left out, they count as they stand."}
        step: {type: number, minimum: 0.0001, maximum: 1000000, description: "Rounds the points that the service gives, such as 1 for whole points. Half a step goes down, and a teacher's own points stand."}
        min_confidence: {type: number, minimum: 0, maximum: 1, description: "Below this `confidence` a result has the doubt `near_cut`: 0.8 if it is left out. For a named exercise whose references are hidden, it is rounded up to a tenth."}
        examples: {type: array, maxItems: 2000, items: {$ref: "#/components/schemas/Example"}, description: "Answers to this question that a teacher has marked. They shape this request only. An answer that is the same as an example gets its mark, or the last of several."}
        history: {type: array, maxItems: 20, items: {type: string, maxLength: 5000}, description: "The student's earlier turns, oldest first. Each status is for the whole dialogue, and a later turn overrides an earlier one."}
        answer: {type: string, maxLength: 5000, description: "The student's latest turn, as it was typed."}
        profile: {type: string, default: default, description: "The profile to decide with."}
        explain: {type: boolean, default: false, description: "Adds each method's result, and the rules that fired, for each reference."}
        equivalents: {$ref: "#/components/schemas/Equivalents"}
        encoder: {type: boolean, description: "False judges by words alone. True insists on the encoder. If it is left out, the encoder is used where the server and the profile have one."}
        format: {type: string, enum: [text, html], default: text, description: "With `html`, every text is a fragment from a rich-text editor. Spans still index the text as sent. Simple LaTeX is read in either format."}
        llm: {type: string, enum: [doubts, always, never], description: "When to ask the server's language model, if it has one. If it is left out: `doubts`, or `always` for an exercise with `marking_notes`."}
        marking_notes: {type: string, maxLength: 5000, description: "The teacher's guidance. Notes such as `allow` and `do not accept` are followed. Only a language model reads the rest; with none, the result has the doubt `notes_unread`."}
        exercise: {type: string, description: "The name of one of `/v1/exercises`, in place of `question`, `references`, `require`, `max_points`, `step`, `examples`, `equivalents` and `marking_notes`."}
        prompts: {type: array, maxItems: 20, items: {type: string, maxLength: 5000}, description: "The tutor's turns, one after each turn of `history`. They give a short reply its meaning, and earn nothing."}
        record: {type: boolean, default: true, description: "False keeps an answer to a named exercise out of the server's store."}
    AssessBatchRequest:
      type: object
      description: "An exercise, and many students' answers to it."
      additionalProperties: false
      required: [answers]
      properties:
        question: {type: string, maxLength: 5000, description: "What was asked. An answer need not repeat what it says."}
        references: {type: array, maxItems: 64, items: {$ref: "#/components/schemas/Reference"}, description: "What the teacher expects, and the misconceptions to look for. A request needs at least one, unless it has `exercise`, or has `max_points` and so is learned from `examples` alone."}
        require: {type: integer, minimum: 1, description: "How many expectations `correct` needs: 1 if it is left out, and no more than there are."}
        max_points: {type: number, minimum: 0.0001, maximum: 1000000, description: "What a full answer earns. The references' points are scaled to it. If it is left out, they count as they stand."}
        step: {type: number, minimum: 0.0001, maximum: 1000000, description: "Rounds the points that the service gives, such as 1 for whole points. Half a step goes down, and a teacher's own points stand."}
        min_confidence: {type: number, minimum: 0, maximum: 1, description: "Below this `confidence` a result has the doubt `near_cut`: 0.8 if it is left out. For a named exercise whose references are hidden, it is rounded up to a tenth."}
        examples: {type: array, maxItems: 2000, items: {$ref: "#/components/schemas/Example"}, description: "Answers to this question that a teacher has marked. They shape this request only. An answer that is the same as an example gets its mark, or the last of several."}
        answers: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Answer"}, description: "An item that is not a well-formed answer gets an `error` in its place."}
        profile: {type: string, default: default, description: "The profile to decide with."}
        explain: {type: boolean, default: false, description: "Adds each method's result, and the rules that fired, for each reference."}
        equivalents: {$ref: "#/components/schemas/Equivalents"}
        encoder: {type: boolean, description: "False judges by words alone. True insists on the encoder. If it is left out, the encoder is used where the server and the profile have one."}
        format: {type: string, enum: [text, html], default: text, description: "With `html`, every text is a fragment from a rich-text editor. Spans still index the text as sent. Simple LaTeX is read in either format."}
        llm: {type: string, enum: [doubts, always, never], description: "When to ask the server's language model, if it has one. If it is left out: `doubts`, or `always` for an exercise with `marking_notes`."}
        marking_notes: {type: string, maxLength: 5000, description: "The teacher's guidance. Notes such as `allow` and `do not accept` are followed. Only a language model reads the rest; with none, the result has the doubt `notes_unread`."}
        exercise: {type: string, description: "The name of one of `/v1/exercises`, in place of `question`, `references`, `require`, `max_points`, `step`, `examples`, `equivalents` and `marking_notes`."}
        record: {type: boolean, default: true, description: "False keeps an answer to a named exercise out of the server's store."}
    Answer:
      type: object
      description: "One answer of a batch. A text past the limit fails only this answer."
      additionalProperties: false
      required: [answer]
      properties:
        id: {type: string, description: "Returned with the result."}
        answer: {type: string, description: "The student's latest turn, as it was typed."}
        history: {type: array, items: {type: string}, description: "The student's earlier turns, oldest first. Each status is for the whole dialogue, and a later turn overrides an earlier one."}
        prompts: {type: array, items: {type: string}, description: "The tutor's turns, one after each turn of `history`."}
    Reference:
      type: object
      description: "An idea that an answer may state."
      additionalProperties: false
      required: [text]
      properties:
        id: {type: string, minLength: 1, description: "Different for each reference of a request. If it is left out, it is the reference's place in the list, from `1`."}
        text: {type: string, minLength: 1, maxLength: 5000, description: "The idea, or a key such as `11-13 cm` or `helium, neon or argon`. It may not be blank. The notes and lists of a mark scheme are read out of it, and results are then for the references that `/v1/check` gives as `read_as`."}
        kind: {type: string, enum: [expectation, misconception], default: expectation, description: "Whether the idea is right or wrong. The default is `expectation`."}
        wordings: {type: array, maxItems: 63, items: {type: string, minLength: 1, maxLength: 5000}, description: "Other accepted wordings of the same idea. They count toward the limit on references."}
        reject: {type: array, items: {type: string, minLength: 1, maxLength: 5000}, description: "An answer that says one of these does not earn this idea, even beside the right words. It costs nothing else."}
        ignore: {type: array, items: {type: string, minLength: 1, maxLength: 5000}, description: "Saying one of these neither earns the idea nor spoils it."}
        points: {type: number, minimum: 0.0001, maximum: 1000000, description: "What the idea is worth, or what a misconception costs: 1 if it is left out."}
        exact_case: {type: boolean, default: false, description: "Letter case carries meaning in this reference: `Tt` is not `tt`."}
        match: {type: string, enum: [meaning, unit, exact], default: meaning, description: "With `unit`, an answer must give a unit too. With `exact`, it must be the text or a wording, but for spacing, a final full stop, and case unless `exact_case`."}
        hint: {type: string, maxLength: 5000, description: "What `feedback` tells a student who has not stated this expectation, or has stated this misconception."}
        hints: {type: array, items: {type: string, minLength: 1, maxLength: 5000}, description: "More hints, which follow `hint` in turn over a dialogue. The last is repeated."}
    Example:
      type: object
      description: "An answer with a teacher's mark: at least one of `label`, `points` and `stated`, which may not disagree."
      additionalProperties: false
      required: [answer]
      properties:
        answer: {type: string, maxLength: 5000, description: "What the student wrote."}
        label: {type: string, enum: [no_answer, misconception, correct, contradictory, partial, irrelevant, incorrect], description: "A verdict, or `incorrect` for any answer that earns nothing. By itself `correct` earns full points, `partial` half, and the others none."}
        points: {type: number, minimum: 0, description: "What the teacher gave, from 0 to the exercise's points."}
        stated: {type: array, items: {type: string}, description: "The ids of the references that the teacher found in the answer. An empty list says that she found none."}
    Equivalents:
      type: array
      description: Groups of phrases that mean the same in this request. Case is ignored, and a phrase in its dictionary form matches its inflections. A phrase counts in its first eight groups.
      items:
        type: array
        minItems: 2
        items: {type: string, minLength: 1, maxLength: 100}
    Score:
      type: object
      description: "The result for a pair."
      required: [paraphrase, score, uncertain, coverage, verbatim, conflicts, notices, dependency, pas, model]
      properties:
        paraphrase: {type: boolean, description: "The service's own verdict: `score` is at least 0.5."}
        score: {type: number, minimum: 0, maximum: 1, description: "Its calibrated probability. Swapping the texts does not change it. An empty text scores 0."}
        uncertain: {type: boolean, description: "A tutor should ask again instead of deciding. A pair with a conflict is either no paraphrase or uncertain."}
        coverage: {$ref: "#/components/schemas/Coverage"}
        verbatim: {type: number, minimum: 0, maximum: 1, description: "The share of B that is runs of three or more words copied from A. For a text shorter than that a run is the whole text."}
        conflicts: {type: array, items: {$ref: "#/components/schemas/Conflict"}, description: "The places where the texts disagree."}
        notices: {type: array, items: {$ref: "#/components/schemas/Notice"}, description: "Remarks on the texts that a tutor may want to act on."}
        corrections: {type: array, items: {$ref: "#/components/schemas/Correction"}, description: "The misspelt words that were read as others. It is left out if there are none."}
        dependency: {$ref: "#/components/schemas/Dependency"}
        pas: {$ref: "#/components/schemas/PAS"}
        encoder: {$ref: "#/components/schemas/Encoder"}
        model: {$ref: "#/components/schemas/Model"}
        explanation: {type: object, description: "Only with `explain`. `a` and `b` have each text's `tokens`, `dependencies`, role `frames`, `entities`, and `matched`, `reworded` and `unmatched` spans. `dependency` has the paired and unpaired dependencies with their weights, `pas` the tuple pairs and the 13 features, and `rules` the names of the rules that fired. What is inside may change."}
        reasons: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Reason"}, description: "Why, in the order in which the reasons arose. `uncertain` is true exactly when one has `doubt`."}
        large_encoder: {$ref: "#/components/schemas/Encoder"}
        decided_by: {type: string, description: "`llm` if the language model gave the verdict. Otherwise it is left out."}
        restatement: {type: string, enum: [unrelated, changed, incomplete, copied, own_words], description: "Only if it was asked for: the first that applies. `unrelated` is about something else, `changed` alters or adds a fact, `incomplete` leaves a part out, and `copied` keeps most of the wording. `paraphrase` is then true exactly for `copied` and `own_words`."}
        left_out: {type: array, items: {$ref: "#/components/schemas/Span"}, description: "For a restatement, the parts of `text_a` that the attempt lacks."}
        copied: {type: array, items: {$ref: "#/components/schemas/Span"}, description: "For a restatement, the parts of `text_b` that are in the passage's words."}
        sentences: {type: array, items: {$ref: "#/components/schemas/Sentences"}, description: "Only if a text has several sentences. They are in the order of `text_a`, and then come those that were added."}
    Sentences:
      type: object
      description: "Some sentences of each text that bear on each other, or one that the other text lacks."
      required: [relation, a, b]
      properties:
        relation: {type: string, enum: [copied, reworded, changed, left_out, added], description: "What `text_b` does with the sentences of `text_a`. `changed` covers a clause that is left out or added."}
        a: {type: array, items: {$ref: "#/components/schemas/Span"}, description: "The sentences of `text_a`. It is empty for `added`."}
        b: {type: array, items: {$ref: "#/components/schemas/Span"}, description: "The sentences of `text_b`. It is empty for `left_out`."}
    Coverage:
      type: object
      description: "How much of each text's content the other has, in the same words or, if the encoder accepts the pair, in others. A conflict does not always lower it."
      required: [a, b]
      properties:
        a: {type: number, minimum: 0, maximum: 1, description: "How much of A's content B states."}
        b: {type: number, minimum: 0, maximum: 1, description: "How much of B's content A states."}
    Dependency:
      type: object
      description: "Lintean and Rus's weighted dependencies, as published."
      required: [paraphrase, score, threshold, similarity, dissimilarity]
      properties:
        paraphrase: {type: boolean, description: "S > T·D."}
        score: {type: number, minimum: 0, maximum: 1, description: "S/(S+D)."}
        threshold: {type: number, minimum: 0, maximum: 1, description: "The same cut on the scale of `score`: T/(1+T)."}
        similarity: {type: number, minimum: 0, description: "S, the sum over paired dependencies."}
        dissimilarity: {type: number, minimum: 0, description: "D, the weight of the unpaired ones."}
    PAS:
      type: object
      description: "Chitra and Rajkumar's predicate-argument matching."
      required: [paraphrase, score, category]
      properties:
        paraphrase: {type: boolean, description: "`score` is at least 0.5."}
        score: {type: number, minimum: 0, maximum: 1, description: "The output of the category's SVM as a probability."}
        category: {type: string, enum: [I, II, III, IV, V, VI, VII, VIII], description: "The row of the paper's Table I."}
    Encoder:
      type: object
      description: "The encoder's own opinion, before the verdict weighs it with the rest. Only when it ran."
      required: [paraphrase, score]
      properties:
        paraphrase: {type: boolean, description: "`score` is at least 0.5."}
        score: {type: number, minimum: 0, maximum: 1, description: "Its probability that the texts mean the same, or that the answer states the reference."}
    Batch:
      type: object
      description: "The results for a batch of pairs."
      required: [results]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/PairResult"}, description: "One for each pair, in order."}
    PairResult:
      type: object
      description: "A pair's `error` if it failed, and otherwise the fields of a Score."
      properties:
        id: {type: string, description: "The pair's id, if it had one."}
        error: {$ref: "#/components/schemas/Problem"}
        paraphrase: {type: boolean, description: "The service's own verdict: `score` is at least 0.5."}
        score: {type: number, minimum: 0, maximum: 1, description: "Its calibrated probability. Swapping the texts does not change it. An empty text scores 0."}
        uncertain: {type: boolean, description: "A tutor should ask again instead of deciding. A pair with a conflict is either no paraphrase or uncertain."}
        coverage: {$ref: "#/components/schemas/Coverage"}
        verbatim: {type: number, minimum: 0, maximum: 1, description: "The share of B that is runs of three or more words copied from A. For a text shorter than that a run is the whole text."}
        conflicts: {type: array, items: {$ref: "#/components/schemas/Conflict"}, description: "The places where the texts disagree."}
        notices: {type: array, items: {$ref: "#/components/schemas/Notice"}, description: "Remarks on the texts that a tutor may want to act on."}
        corrections: {type: array, items: {$ref: "#/components/schemas/Correction"}, description: "The misspelt words that were read as others. It is left out if there are none."}
        dependency: {$ref: "#/components/schemas/Dependency"}
        pas: {$ref: "#/components/schemas/PAS"}
        encoder: {$ref: "#/components/schemas/Encoder"}
        model: {$ref: "#/components/schemas/Model"}
        explanation: {type: object, description: "Only with `explain`. `a` and `b` have each text's `tokens`, `dependencies`, role `frames`, `entities`, and `matched`, `reworded` and `unmatched` spans. `dependency` has the paired and unpaired dependencies with their weights, `pas` the tuple pairs and the 13 features, and `rules` the names of the rules that fired. What is inside may change."}
        reasons: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Reason"}, description: "Why, in the order in which the reasons arose. `uncertain` is true exactly when one has `doubt`."}
        large_encoder: {$ref: "#/components/schemas/Encoder"}
        decided_by: {type: string, description: "`llm` if the language model gave the verdict. Otherwise it is left out."}
        restatement: {type: string, enum: [unrelated, changed, incomplete, copied, own_words], description: "Only if it was asked for: the first that applies. `unrelated` is about something else, `changed` alters or adds a fact, `incomplete` leaves a part out, and `copied` keeps most of the wording. `paraphrase` is then true exactly for `copied` and `own_words`."}
        left_out: {type: array, items: {$ref: "#/components/schemas/Span"}, description: "For a restatement, the parts of `text_a` that the attempt lacks."}
        copied: {type: array, items: {$ref: "#/components/schemas/Span"}, description: "For a restatement, the parts of `text_b` that are in the passage's words."}
        sentences: {type: array, items: {$ref: "#/components/schemas/Sentences"}, description: "Only if a text has several sentences. They are in the order of `text_a`, and then come those that were added."}
    Assessment:
      type: object
      description: "The result for an answer."
      required: [verdict, score, uncertain, best_reference, references, points, max_points, extra, notices, model]
      properties:
        answer_id: {type: string, description: "For a named exercise on a server with a store: the id by which to dispute or mark this answer. It cannot be guessed, and the same answer gets the same one. It is left out while the store is slow, full or down."}
        verdict: {type: string, enum: [no_answer, misconception, correct, contradictory, partial, irrelevant], description: "The first that applies. `no_answer`: blank, gibberish, \"I don't know\", a plea for help, a question, or only the question again. `misconception`: it states one. `correct`: it earns full points. `contradictory`: it contradicts one. `partial`: it earns some points."}
        score: {type: number, minimum: 0, maximum: 1, description: "The probability of `correct`. For a named exercise whose references are hidden, it and each reference's are one of 0.1, 0.35, 0.65 and 0.9."}
        confidence: {type: number, minimum: 0, maximum: 1, description: "The probability that the teacher would give this mark: these points to the nearest `step`, or correct or not where there is no step. If the references are hidden, it is one of 0.5, 0.7, 0.85, 0.95 and 1."}
        uncertain: {type: boolean, description: "A tutor should ask again instead of deciding."}
        best_reference: {type: string, nullable: true, description: "The id of the reference behind the verdict."}
        references: {type: array, items: {$ref: "#/components/schemas/ReferenceResult"}, description: "One for each reference, in order."}
        points: {type: number, minimum: 0, description: "A stated expectation earns its points, and a partial one half. The best `require` of them count, and a stated misconception's come off. The sum is scaled to `max_points` and rounded to `step`. Where marks give other points than the references do, `decided_by` says so."}
        max_points: {type: number, minimum: 0, description: "The most that an answer could earn."}
        extra: {type: array, items: {$ref: "#/components/schemas/Span"}, description: "The claims in `answer` that no reference covers."}
        decided_by: {type: string, description: "`teacher` if an example has this very answer, and `examples` if they changed the verdict or the points. The references' statuses then stay as they were read, unless the marks have `stated`. `llm` if the language model gave the statuses. Otherwise it is left out."}
        notices: {type: array, items: {$ref: "#/components/schemas/Notice"}, description: "Remarks on the texts that a tutor may want to act on."}
        corrections: {type: array, items: {$ref: "#/components/schemas/Correction"}, description: "The misspelt words that were read as others. It is left out if there are none."}
        model: {$ref: "#/components/schemas/Model"}
        reasons: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Reason"}, description: "Why, in the order in which the reasons arose. `uncertain` is true exactly when one has `doubt`."}
        feedback: {type: string, description: "For the student: the first `hint` that applies, or else words that give nothing away. If the result is uncertain, it asks for other words, and has a hint only if the verdict is `partial`."}
    AssessBatch:
      type: object
      description: "The results for a batch of answers."
      required: [results, review, expected_wrong]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/AnswerResult"}, description: "One for each answer, in order."}
        review: {type: array, items: {type: integer, minimum: 0}, description: "The indexes of the distinct answers that have no mark, in the order in which to mark them."}
        expected_wrong: {$ref: "#/components/schemas/ExpectedWrong"}
        choices: {type: array, items: {type: number}, description: "The points to offer a teacher who marks an answer, rising from none to all. It is left out if the references are hidden."}
    ExpectedWrong:
      type: object
      description: "How many of the answers that have no mark are marked wrongly, in the sense of `confidence`."
      required: [likely, at_most]
      properties:
        likely: {type: number, minimum: 0, description: "The best estimate."}
        at_most: {type: integer, minimum: 0, description: "A bound that holds nine times in ten, even if the confidences are false. It falls as the answers in `review` are marked, since some of those are drawn at random. Only marked answers that are in the batch count."}
    AnswerResult:
      type: object
      description: "An answer's `error` if it failed, and otherwise the fields of an Assessment."
      properties:
        id: {type: string, description: "The answer's id, if it had one."}
        answer_id: {type: string, description: "For a named exercise on a server with a store: the id by which to dispute or mark this answer. It cannot be guessed, and the same answer gets the same one. It is left out while the store is slow, full or down."}
        same_as: {type: integer, minimum: 0, description: "The index of the first answer that is the same as this one, where there is an earlier one. Spacing, the kind of apostrophe and a final full stop do not count."}
        error: {$ref: "#/components/schemas/Problem"}
        verdict: {type: string, enum: [no_answer, misconception, correct, contradictory, partial, irrelevant], description: "The first that applies. `no_answer`: blank, gibberish, \"I don't know\", a plea for help, a question, or only the question again. `misconception`: it states one. `correct`: it earns full points. `contradictory`: it contradicts one. `partial`: it earns some points."}
        score: {type: number, minimum: 0, maximum: 1, description: "The probability of `correct`. For a named exercise whose references are hidden, it and each reference's are one of 0.1, 0.35, 0.65 and 0.9."}
        confidence: {type: number, minimum: 0, maximum: 1, description: "The probability that the teacher would give this mark: these points to the nearest `step`, or correct or not where there is no step. If the references are hidden, it is one of 0.5, 0.7, 0.85, 0.95 and 1."}
        uncertain: {type: boolean, description: "A tutor should ask again instead of deciding."}
        best_reference: {type: string, nullable: true, description: "The id of the reference behind the verdict."}
        references: {type: array, items: {$ref: "#/components/schemas/ReferenceResult"}, description: "One for each reference, in order."}
        points: {type: number, minimum: 0, description: "A stated expectation earns its points, and a partial one half. The best `require` of them count, and a stated misconception's come off. The sum is scaled to `max_points` and rounded to `step`. Where marks give other points than the references do, `decided_by` says so."}
        max_points: {type: number, minimum: 0, description: "The most that an answer could earn."}
        extra: {type: array, items: {$ref: "#/components/schemas/Span"}, description: "The claims in `answer` that no reference covers."}
        decided_by: {type: string, description: "`teacher` if an example has this very answer, and `examples` if they changed the verdict or the points. The references' statuses then stay as they were read, unless the marks have `stated`. `llm` if the language model gave the statuses. Otherwise it is left out."}
        notices: {type: array, items: {$ref: "#/components/schemas/Notice"}, description: "Remarks on the texts that a tutor may want to act on."}
        corrections: {type: array, items: {$ref: "#/components/schemas/Correction"}, description: "The misspelt words that were read as others. It is left out if there are none."}
        model: {$ref: "#/components/schemas/Model"}
        reasons: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Reason"}, description: "Why, in the order in which the reasons arose. `uncertain` is true exactly when one has `doubt`."}
        feedback: {type: string, description: "For the student: the first `hint` that applies, or else words that give nothing away. If the result is uncertain, it asks for other words, and has a hint only if the verdict is `partial`."}
    ReferenceResult:
      type: object
      description: "What the answer does with one reference. `dependency`, `pas`, `encoder` and `rules` come only with `explain`."
      required: [id, status, score, uncertain, conflicts, missing, evidence]
      properties:
        id: {type: string, description: "The reference's id."}
        status: {type: string, enum: [stated, partial, contradicted, absent], description: "Whether the dialogue states it, states part of it, contradicts it or does none of these."}
        score: {type: number, minimum: 0, maximum: 1, description: "The probability that the answer states this reference."}
        uncertain: {type: boolean, description: "The status is in doubt."}
        conflicts: {type: array, items: {$ref: "#/components/schemas/Conflict"}, description: "`a` is in the reference's `text`, and `b` in `answer`."}
        missing: {type: array, items: {$ref: "#/components/schemas/Span"}, description: "The parts of the reference's `text` that neither the answer nor the question has. It is empty if the reference is stated."}
        evidence: {type: array, items: {$ref: "#/components/schemas/Evidence"}, description: "The parts of the dialogue that state or contradict it."}
        dependency: {$ref: "#/components/schemas/Dependency"}
        pas: {$ref: "#/components/schemas/PAS"}
        encoder: {$ref: "#/components/schemas/Encoder"}
        rules: {type: array, items: {type: string}, description: "The names of the rules that fired. They may change."}
    Reason:
      type: object
      description: "Why a result is as it is."
      required: [code, doubt, detail]
      properties:
        code: {type: string, description: "Stable and meant for programs. `/docs` lists them, and more may be added."}
        doubt: {type: boolean, description: "It leaves the result uncertain. A doubt that a later reader has settled stays in the list, as false."}
        detail: {type: string, description: "One plain sentence for a teacher."}
        reference: {type: string, description: "The id of the reference that it is about, if it is about one."}
    CheckRequest:
      type: object
      description: "An exercise, or the name of one."
      additionalProperties: false
      properties:
        question: {type: string, maxLength: 5000, description: "What was asked. An answer need not repeat what it says."}
        references: {type: array, maxItems: 64, items: {$ref: "#/components/schemas/Reference"}, description: "What the teacher expects, and the misconceptions to look for. A request needs at least one, unless it has `exercise`, or has `max_points` and so is learned from `examples` alone."}
        require: {type: integer, minimum: 1, description: "How many expectations `correct` needs: 1 if it is left out, and no more than there are."}
        max_points: {type: number, minimum: 0.0001, maximum: 1000000, description: "What a full answer earns. The references' points are scaled to it. If it is left out, they count as they stand."}
        step: {type: number, minimum: 0.0001, maximum: 1000000, description: "Rounds the points that the service gives, such as 1 for whole points. Half a step goes down, and a teacher's own points stand."}
        min_confidence: {type: number, minimum: 0, maximum: 1, description: "Below this `confidence` a result has the doubt `near_cut`: 0.8 if it is left out. For a named exercise whose references are hidden, it is rounded up to a tenth."}
        examples: {type: array, maxItems: 2000, items: {$ref: "#/components/schemas/Example"}, description: "Answers to this question that a teacher has marked. They shape this request only. An answer that is the same as an example gets its mark, or the last of several."}
        profile: {type: string, default: default, description: "The profile to decide with."}
        equivalents: {$ref: "#/components/schemas/Equivalents"}
        encoder: {type: boolean, description: "False judges by words alone. True insists on the encoder. If it is left out, the encoder is used where the server and the profile have one."}
        format: {type: string, enum: [text, html], default: text, description: "With `html`, every text is a fragment from a rich-text editor. Spans still index the text as sent. Simple LaTeX is read in either format."}
        marking_notes: {type: string, maxLength: 5000, description: "The teacher's guidance. Notes such as `allow` and `do not accept` are followed. Only a language model reads the rest; with none, the result has the doubt `notes_unread`."}
        exercise: {type: string, description: "The name of one of `/v1/exercises`, in place of `question`, `references`, `require`, `max_points`, `step`, `examples`, `equivalents` and `marking_notes`."}
    Check:
      type: object
      description: "What would make an exercise misjudge."
      required: [problems, read_as]
      properties:
        problems: {type: array, items: {$ref: "#/components/schemas/ExerciseProblem"}, description: "It is empty if nothing was found."}
        read_as: {$ref: "#/components/schemas/Exercise"}
    ExerciseProblem:
      type: object
      description: "One thing to change in an exercise."
      required: [code, severity, detail]
      properties:
        code: {type: string, description: "Stable and meant for programs. More may be added."}
        severity: {type: string, enum: [error, warning], description: "An error makes right answers wrong. A warning may."}
        reference: {type: string, description: "The id of the reference that it is about, if it is about one."}
        detail: {type: string, description: "What to change."}
    Exercises:
      type: object
      description: "The exercises that requests can name."
      required: [exercises]
      properties:
        exercises: {type: array, items: {$ref: "#/components/schemas/ExerciseInfo"}, description: "In the order of their names."}
    ExerciseInfo:
      type: object
      description: "An exercise, without its references."
      required: [name, digest, question, max_points]
      properties:
        name: {type: string, description: "What a request calls it."}
        digest: {type: string, description: "The `model.exercise` of its results."}
        question: {type: string, description: "What to ask the student."}
        max_points: {type: number, description: "The most that an answer could earn."}
        answers: {type: integer, description: "How many distinct answers are stored. This and the fields after it are only for a teacher's key, on a server with a store."}
        marks: {type: integer, description: "How many distinct answers have a stored mark."}
        unconfirmed: {type: integer, description: "How many of those marks count for nothing, because the question or its points have changed."}
        disputed: {type: integer, description: "How many answers are in dispute."}
        unread: {type: integer, description: "How many times students gave an answer that no teacher has marked."}
        expected_wrong: {$ref: "#/components/schemas/ExpectedWrong"}
        enough: {type: boolean, description: "The teacher may stop: nothing is disputed or unconfirmed, five spot checks are marked, and at most one student's mark in twenty is likely to be wrong."}
    MarkRequest:
      type: object
      description: "An Example without its `answer`: at least one of these fields, which may not disagree."
      additionalProperties: false
      minProperties: 1
      properties:
        label: {type: string, enum: [no_answer, misconception, correct, contradictory, partial, irrelevant, incorrect], description: "A verdict, or `incorrect` for any answer that earns nothing."}
        points: {type: number, minimum: 0, description: "What the teacher gave, from 0 to the exercise's points."}
        stated: {type: array, items: {type: string}, description: "The ids of the references that the teacher found in the answer."}
    Mark:
      type: object
      description: "A teacher's stored mark."
      required: [label, points]
      properties:
        label: {type: string, description: "A verdict, or `incorrect`."}
        points: {type: number, description: "What she gave."}
        stated: {type: array, items: {type: string}, description: "The ids of the references that she found, if she marked by idea."}
        unconfirmed: {type: boolean, description: "The question or its points have changed since, so the mark counts for nothing until she confirms it."}
        question: {type: string, description: "The question that an unconfirmed mark was given for."}
        max_points: {type: number, description: "That question's points."}
    Marked:
      type: object
      description: "A mark that has been stored."
      required: [mark]
      properties:
        mark: {$ref: "#/components/schemas/Mark"}
    Confirmed:
      type: object
      description: "What confirming has done."
      required: [confirmed]
      properties:
        confirmed: {type: integer, description: "How many marks were unconfirmed, and now count."}
    StoredAnswer:
      type: object
      description: "An answer in the store."
      required: [result]
      properties:
        result: {$ref: "#/components/schemas/Assessment"}
        mark: {$ref: "#/components/schemas/Mark"}
    Review:
      type: object
      description: "What a teacher should mark next in one exercise."
      required: [answers, marks, unconfirmed, disputed, unread, expected_wrong, enough, regrading, exercise, max_points, choices]
      properties:
        answers: {type: array, items: {$ref: "#/components/schemas/ReviewItem"}, description: "In the order in which to mark them."}
        marks: {type: integer, description: "How many distinct answers have a stored mark."}
        unconfirmed: {type: integer, description: "How many of those marks count for nothing, because the question or its points have changed."}
        disputed: {type: integer, description: "How many answers are in dispute."}
        unread: {type: integer, description: "How many times students gave an answer that no teacher has marked."}
        expected_wrong: {$ref: "#/components/schemas/ExpectedWrong"}
        enough: {type: boolean, description: "The teacher may stop: nothing is disputed or unconfirmed, five spot checks are marked, and at most one student's mark in twenty is likely to be wrong."}
        regrading: {type: integer, description: "How many answers are still counted as they stood before the latest marks. Ask again to see it fall."}
        exercise: {$ref: "#/components/schemas/Exercise"}
        max_points: {type: number, description: "The most that an answer could earn."}
        choices: {type: array, items: {type: number}, description: "The points to offer a teacher who marks an answer, rising from none to all."}
    ReviewItem:
      type: object
      description: "A distinct answer to mark."
      required: [answer_id, answer, count, why, result]
      properties:
        answer_id: {type: string, description: "Its id."}
        answer: {type: string, description: "The student's latest turn, in plain text."}
        history: {type: array, items: {type: string}, description: "The student's earlier turns, if there were any."}
        prompts: {type: array, items: {type: string}, description: "The tutor's turns, if they were sent."}
        count: {type: integer, description: "How many times students gave it."}
        why: {type: string, enum: [disputed, doubt, spot_check], description: "Why it is here. One whose mark is unconfirmed is a `doubt`."}
        result: {$ref: "#/components/schemas/Assessment"}
        mark: {$ref: "#/components/schemas/Mark"}
    Exercise:
      type: object
      description: "An exercise in its JSON form, after any notes in its texts have been read. A request's fields of these names say what each means."
      properties:
        question: {type: string, description: "What is asked."}
        references: {type: array, items: {$ref: "#/components/schemas/Reference"}, description: "The ideas to look for."}
        require: {type: integer, description: "How many expectations count."}
        max_points: {type: number, description: "What a full answer earns."}
        step: {type: number, description: "What the points are rounded to."}
        examples: {type: array, items: {$ref: "#/components/schemas/Example"}, description: "Its marked answers."}
        equivalents: {$ref: "#/components/schemas/Equivalents"}
        marking_notes: {type: string, description: "The teacher's guidance."}
        format: {type: string, description: "`html` if its texts are."}
    Conflict:
      type: object
      description: "A place where the texts disagree."
      required: [kind, a, b]
      properties:
        kind: {type: string, description: "`negation`, `opposite`, `swapped_roles`, `quantity` (a number, unit or quantifier) or `substitution` (another name, term or sign in the same place). More may be added."}
        a: {$ref: "#/components/schemas/Span"}
        b: {$ref: "#/components/schemas/Span"}
    Span:
      type: object
      description: "A part of a text. Offsets count Unicode code points in the text exactly as it was sent."
      required: [start, end, text]
      properties:
        start: {type: integer, minimum: 0, description: "The first code point, from 0."}
        end: {type: integer, minimum: 0, description: "The code point after the last."}
        text: {type: string, description: "What lies between them."}
    Evidence:
      type: object
      description: "A span of `answer`, or of an earlier turn."
      required: [start, end, text]
      properties:
        start: {type: integer, minimum: 0, description: "The first code point, from 0."}
        end: {type: integer, minimum: 0, description: "The code point after the last."}
        text: {type: string, description: "What lies between them."}
        turn: {type: integer, minimum: 0, description: "An index into `history`. It is left out for a span of `answer`."}
    Notice:
      type: object
      description: "A remark on one text."
      required: [code, field]
      properties:
        code: {type: string, description: "`empty`, `gibberish`, `not_english`, `spelling_corrected`, or `markup` for plain text that is wrapped in an editor's tags, which makes the verdict uncertain. More may be added."}
        field: {type: string, description: "The field that has the text, such as `text_a` or `answer`."}
    Correction:
      type: object
      description: "A misspelt word."
      required: [field, typed, as]
      properties:
        field: {type: string, description: "The field that has it."}
        typed: {type: string, description: "The word as it was typed."}
        as: {type: string, description: "The word of the other text that it was taken for."}
    Model:
      type: object
      description: "What gave this answer."
      required: [profile, version]
      properties:
        profile: {type: string, description: "The profile's name."}
        version: {type: string, description: "A digest of the profile and all the models that it used. It differs with and without the encoder."}
        encoder: {type: string, description: "The encoder's name, if the request was judged with it. A rule may have left it nothing to read."}
        large_encoder: {type: string, description: "The large encoder's name, if it ran."}
        llm: {type: string, description: "The language model's name, if it replied."}
        exercise: {type: string, description: "A digest that changes when the named exercise's file does. While references are hidden it is keyed by a secret of the replica, so it differs between replicas and after a restart."}
    Info:
      type: object
      description: "What a replica runs."
      required: [build, model, profiles, limits]
      properties:
        build: {$ref: "#/components/schemas/Build"}
        model: {$ref: "#/components/schemas/LoadedModel"}
        profiles: {type: array, items: {$ref: "#/components/schemas/Profile"}, description: "The profiles that requests can name."}
        limits: {$ref: "#/components/schemas/Limits"}
    Build:
      type: object
      description: "The program."
      required: [version, go]
      properties:
        version: {type: string, description: "The service's version."}
        go: {type: string, description: "The version of Go that built it."}
    LoadedModel:
      type: object
      description: "What is loaded beside the embedded models."
      properties:
        encoder: {type: string, description: "The encoder's name. It is left out if the server goes by words alone."}
        large_encoder: {type: string, description: "The large encoder's name, if it is loaded."}
        llm: {type: string, description: "The language model's name, if there is one."}
        warning: {type: string, description: "Only if the server could not get the encoder at start-up: what follows from that, and the remedy."}
    Profile:
      type: object
      description: "A profile, as it judges unless a request says otherwise."
      required: [name, version, stale]
      properties:
        name: {type: string, description: "What a request calls it."}
        version: {type: string, description: "The `model.version` of its answers."}
        stale: {type: boolean, description: "A part of it was fitted with other models or adapters, and should be calibrated again."}
        encoder: {type: string, description: "The encoder's name. It is left out if the profile goes by words alone."}
    Limits:
      type: object
      description: "The limits in force. Lengths are in code points."
      required: [body_bytes, text_length, batch_pairs, explain_pairs, references, equivalent_phrases, phrase_length, examples, history, timeout_seconds]
      properties:
        body_bytes: {type: integer, description: "The largest body."}
        text_length: {type: integer, description: "The longest text."}
        batch_pairs: {type: integer, description: "The most pairs or answers in a batch."}
        explain_pairs: {type: integer, description: "The most of them with `explain`."}
        references: {type: integer, description: "The most references and wordings."}
        equivalent_phrases: {type: integer, description: "The most phrases in `equivalents`."}
        phrase_length: {type: integer, description: "The longest of them."}
        examples: {type: integer, description: "The most examples."}
        history: {type: integer, description: "The most earlier turns."}
        timeout_seconds: {type: number, description: "A request's deadline."}
    Problem:
      type: object
      description: "An error, as RFC 9457 describes it."
      required: [type, title, status, code, detail]
      properties:
        type: {type: string, description: "Always `about:blank`."}
        title: {type: string, description: "The status's name."}
        status: {type: integer, description: "The HTTP status that it has, or would have alone."}
        code: {type: string, description: "Stable and meant for programs. More may be added."}
        detail: {type: string, description: "Names the field and the cause."}
