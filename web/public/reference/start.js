// Without validatorUrl: null the page would call out to an online validator.
globalThis.SwaggerUIBundle({ url: "/openapi.json", dom_id: "#reference", deepLinking: true, validatorUrl: null });
