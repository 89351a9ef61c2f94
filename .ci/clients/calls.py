"""Calls every route through the generated Python client."""

import sys

import openapi_client as client

api = client.DefaultApi(client.ApiClient(client.Configuration(host=sys.argv[1])))
a, b, too_long = "Owls hunt mice.", "Mice are hunted by owls.", "x" * 5001
assert api.score(client.ScoreRequest(text_a=a, text_b=b, explain=True)).paraphrase
pairs = [client.Pair(id="1", text_a=a, text_b=b), client.Pair(text_a=a, text_b=too_long)]
good, bad = api.score_batch(client.BatchRequest(pairs=pairs)).results
assert (good.id, good.paraphrase, bad.error.code) == ("1", True, "too_large")

references = [client.Reference(id="e", text=a, points=2)]
assessed = api.assess(client.AssessRequest(references=references, history=[a], answer="idk"))
assert (assessed.verdict, assessed.points, assessed.references[0].evidence[0].turn) == ("correct", 2, 0)
examples = [client.Example(answer="they do", label="partial")]
answers = [client.Answer(answer="they do"), client.Answer(answer=too_long)]
good, bad = api.assess_batch(client.AssessBatchRequest(references=references, examples=examples, answers=answers)).results
assert (good.verdict, bad.error.code) == ("partial", "too_large")

assert assessed.reasons[0].detail and assessed.feedback
note = [client.Reference(id="e", text="Accept any bird.")]
assert api.check(client.CheckRequest(references=note)).problems[0].code == "note_as_answer"
assert api.exercises().exercises == []
assert api.info().profiles[0].name == "default"
assert api.health().status == api.ready().status == "ok"
assert "paraphrased_build_info" in api.metrics()
assert api.spec_without_preload_content().read().startswith(b"openapi")
assert "API reference" in api.docs() and "playground" in api.playground()
print("The Python client called every route that needs no store.")
