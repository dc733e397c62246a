// The teachers' page, from an exercise to a gradebook.

import assert from "node:assert/strict";
import { test } from "node:test";

import { enter, file, origin, saved, shows, visit } from "./support.js";

const url = `${origin}/teach`;

test("a teacher's own questions go from handouts, through review, to a gradebook", async (t) => {
  const urls = [];
  const page = await visit(t, { url, prepare: (page) => page.on("request", (request) => urls.push(request.url())) });
  await page.selectOption("#template", "own");
  for (const [id, text] of Object.entries({
    loss: "(w - 3)^2",
    start: "5",
    rate: "0.1",
    secret: "hush-hush",
    students: "ann\nbob\ncyd",
  })) {
    await enter(page, `#${id}`, text);
  }
  await page.click("#add");
  const added = page.getByRole("group", { name: "q4" });
  await added.getByRole("combobox").selectOption("manual");
  await added.getByLabel("Wording").fill("Prove <b>it</b>.");
  await added.getByLabel("Points").fill("2");
  await shows(page, "#preview", /What ann gets.*q4\. Prove <b>it<\/b>/);
  assert.match(await saved(page, "#save-html"), /cyd/);
  // The slope at 5 is 4, and two steps lead to 3 + 2 · 0.8².
  const answers = "Timestamp,Student,q1,q2,q3\n9:02,ann,4,4.28,0 < lr < 1\n9:05,bob,4,4.28 or 4.6,0 < lr < 2\n";
  await page.setInputFiles("#file", file("answers.csv", answers));
  await shows(page, "#review", /4\.28 or 4\.6/);
  await page.getByRole("group", { name: "ann" }).getByLabel("q4").fill("2");
  await page.getByRole("group", { name: "bob" }).getByLabel("q2").fill("0.5");
  await shows(page, "#scores", /ann5\sof\s5.*bob1\.5\sof\s5.*cydabsent/);
  await page.reload();
  const gradebook = await saved(page, "#save-gradebook");
  assert.match(gradebook, /^ann,1\.0,5\.0,5\.0,/m);
  assert.match(gradebook, /^bob,0\.3,1\.5,5\.0,/m);
  assert.doesNotMatch([page.url(), ...urls].join(), /hush|ann|bob/);
});

test("in another tab, grading goes by the saved copy of the handout", async (t) => {
  const first = await visit(t, { url });
  await enter(first, "#secret", "pinned");
  await enter(first, "#students", "s1");
  await shows(first, "#preview", /0\.5\(w − 4\)², from w = 0/);
  const copy = await saved(first, "#save-json");
  const ids = JSON.parse(copy).exercises[0].questions.map(({ id }) => id);
  const page = await visit(t, { url });
  await page.setInputFiles("#file", file("answers.csv", `student,${ids}\ns1,-4${",".repeat(ids.length - 1)}\n`));
  await shows(page, "#have", /Handout: none yet\. Answers: answers\.csv/);
  await page.setInputFiles("#file", file("handout.json", copy));
  await shows(page, "#scores", /s11\sof/);
});
