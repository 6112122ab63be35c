// The HTTP API.

export async function request(method, path, { query = {}, body } = {}) {
  const given = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const search = new URLSearchParams(given.filter(([, value]) => value !== "" && value != null));
  const token = sessionStorage.getItem("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  if (body && !(body instanceof Blob)) [headers["Content-Type"], body] = ["application/json", JSON.stringify(body)];
  const response = await fetch(`api/${path}?${search}`, { method, headers, body }).catch(() => {
    throw new Error("The server does not answer, so that may not be saved. Start factloom review again, then repeat it.");
  });
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  throw Object.assign(new Error(said.detail ?? `The server failed (${response.status}).`), { status: response.status });
}

const read = (response) => (response.status === 204 ? null : response.json());
export const get = (path, query) => request("GET", path, { query }).then(read);
export const send = (method, path, body, query) => request(method, path, { body, query }).then(read);
