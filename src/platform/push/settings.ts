export const pushSettings = {};
