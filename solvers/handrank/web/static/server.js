// The requests to the server. Each path is relative, so it starts with the address's token.

const NO_SERVER =
  "The server doesn't answer. Start solve web again, and open the address that it prints.";

async function request(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error(NO_SERVER);
  }
  if (!response.ok) {
    throw new Error(response.status === 400 ? (await response.json()).error : NO_SERVER);
  }
  return response;
}

export async function get(path) {
  return (await request(path)).json();
}

export async function post(path, body) {
  return (await request(path, { method: "POST", body })).json();
}

/** Yields each message about a question, as it comes. Aborting the signal stops the job. */
export async function* ask(question, fields, signal) {
  const body = JSON.stringify(fields);
  const response = await request(`ask/${question}`, { method: "POST", body, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      const message = JSON.parse(line);
      if (message.isDone) return;
      yield message;
      if (message.error) return;
    }
  }
  throw new Error(NO_SERVER);
}

/** Sends some files as a new batch. Returns its name, and the names that the files have there. */
export async function upload(files) {
  const { batch, mostBytes } = await post("batches");
  if (files.reduce((bytes, file) => bytes + file.size, 0) > mostBytes) {
    throw new Error(`These files are too large; expected at most ${mostBytes / 1e6} MB in all.`);
  }
  const names = [];
  for (const file of files) {
    const saved = await post(`batches/${batch}?${new URLSearchParams({ name: file.name })}`, file);
    names.push(saved.name);
  }
  return { batch, names };
}
