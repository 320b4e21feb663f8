export function design() {}
