/** @type {(options: object) => void} */
const showDescription = Reflect.get(window, "SwaggerUIBundle");

showDescription({ url: "/openapi.yaml", dom_id: "#description", validatorUrl: null, deepLinking: true });
