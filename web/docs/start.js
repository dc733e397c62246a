/** @type {(options: object) => void} */
const showDescription = Reflect.get(window, "SwaggerUIBundle");

/**
 * The form fills in the query that a file needs, and that would overrule what was typed into a JSON body.
 * @param {{url: string, headers: Record<string, string>}} request
 */
function withoutQueryBesideJson(request) {
  if (request.headers["Content-Type"] === "application/json") request.url = request.url.replace(/\?.*/, "");
  return request;
}

showDescription({
  url: "/openapi.yaml",
  dom_id: "#description",
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  requestInterceptor: withoutQueryBesideJson,
});
