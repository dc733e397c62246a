import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

const api = createClient<paths>({ baseUrl: "http://localhost:8080" });
const problem = { loss: "w^2", learning_rate: 1.5, steps: 3 };
const run = await api.POST("/trajectory", { body: problem });
const bound = await api.GET("/stability-bound", { params: { query: problem } });
const race = await api.POST("/compare", { body: { ...problem, runs: [{ optimizer: "adam" }] } });
const chart = await api.POST("/trajectory.{format}", { params: { path: { format: "svg" } }, body: problem, parseAs: "text" });
console.log(run.data?.series.loss?.join(), bound.data?.critical_rate, race.data?.runs.length, chart.data?.slice(0, 4), run.error?.detail);
