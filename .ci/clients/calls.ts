// Calls every route through the generated TypeScript client.
import { strict as assert } from "node:assert";
import { Configuration, DefaultApi } from "./index";

async function main() {
  const api = new DefaultApi(new Configuration({ basePath: process.argv[2] }));
  const pair = { textA: "Owls hunt mice.", textB: "Mice are hunted by owls." };
  const tooLong = "x".repeat(5001);
  assert.equal((await api.score({ scoreRequest: { ...pair, explain: true } })).paraphrase, true);
  const pairs = await api.scoreBatch({ batchRequest: { pairs: [{ ...pair, id: "1" }, { ...pair, textB: tooLong }] } });
  assert.deepEqual(pairs.results.map((r) => r.error?.code ?? r.paraphrase), [true, "too_large"]);

  const references = [{ id: "e", text: pair.textA, points: 2 }];
  const assessed = await api.assess({ assessRequest: { references, history: [pair.textA], answer: "idk" } });
  assert.deepEqual([assessed.verdict, assessed.points, assessed.references[0].evidence[0].turn], ["correct", 2, 0]);
  const answers = await api.assessBatch({
    assessBatchRequest: { references, examples: [{ answer: "they do", label: "partial" }], answers: [{ answer: "they do" }, { answer: tooLong }] },
  });
  assert.deepEqual(answers.results.map((r) => r.error?.code ?? r.verdict), ["partial", "too_large"]);

  const checked = await api.check({ checkRequest: { references: [{ id: "e", text: "Accept any bird." }] } });
  assert.equal(checked.problems[0].code, "note_as_answer");
  assert.deepEqual((await api.exercises()).exercises, []);
  assert.equal((await api.info()).profiles[0].name, "default");
  assert.deepEqual([(await api.health()).status, (await api.ready()).status], ["ok", "ok"]);
  assert.match(await api.metrics(), /paraphrased_build_info/);
  assert.match(await (await api.specRaw()).raw.text(), /^openapi/);
  assert.match((await api.docs()) + (await api.playground()), /API reference[^]*playground/);
  console.log("The TypeScript client called every route that needs no store.");
}

main();
