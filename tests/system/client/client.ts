import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

declare const process: { argv: string[] };

const client = createClient<paths>({ baseUrl: process.argv[2] });
const { data } = await client.POST("/trajectory", { body: { loss: "w^2", learning_rate: 1.5, steps: 3 } });
const { error } = await client.POST("/classify", { body: { loss: { bowl: { curvature: 2 } }, learning_rate: 0 } });
if (data === undefined || typeof data === "string") throw new Error("expected JSON");

const path: number[] = data.series.parameters.w;
console.log(JSON.stringify({ path, behavior: data.verdict.behavior, refusal: error?.code }));
