// The routes that the manual's program leaves out.

import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

const api = createClient<paths>({ baseUrl: "http://localhost:8080" });
const problem = { loss: "w^2", start: 1, learning_rate: 1.5, steps: 3 };
const questions = [{ id: "a", ask: { iterate: { step: 1 } } }];

const verdict = await api.GET("/classify", { params: { query: problem } });
const refusal = await api.POST("/classify", { body: { loss: { bowl: { curvature: 2 } }, learning_rate: 0 } });
const sweep = await api.POST("/sweep", { body: { loss: "w^2", learning_rates: [0.1, 0.5] } });
const map = await api.POST("/phase-map", {
  body: {
    loss: "w^2",
    x: { vary: "learning_rate", from: 0.1, to: 2, count: 2 },
    y: { vary: "start.w", from: 1, to: 2, count: 3 },
  },
});
const landscape = await api.POST("/landscape", { body: { loss: "w^2", x: { from: 0, to: 2, count: 3 } } });
const gradient = await api.POST("/gradient", { body: { loss: "w^2", at: 3 } });
const log = await api.POST("/diagnose", { body: { loss: [1, 4, 16, 64], learning_rate: 1.5 } });
const solution = await api.POST("/explain", { body: problem });
const grade = await api.POST("/grade", { body: { problem, questions, answers: { a: -2 } } });
const batch = await api.POST("/grade/batch", { body: { problem, questions, csv: "student,a\nAnn,-2\n" } });
const drawn = await api.POST("/exercises", { body: { template: "case_d", secret: "a long random phrase", count: 2 } });

const found: (string | number | boolean | null | undefined)[] = [
  verdict.data?.behavior,
  refusal.error?.code,
  sweep.data?.runs.length,
  map.data?.y.values.length,
  landscape.data?.x.values.length,
  gradient.data?.loss,
  log.data?.suggested_rate,
  solution.data && solution.data.steps.length > 0,
  grade.data?.score,
  batch.data?.students[0].score,
  drawn.data?.exercises.length,
];
console.log(found.join(" "));
