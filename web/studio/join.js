// The page on which a student joins a class, or comes back to it.

import { byId, part, setText } from "#dom";
import { Refusal, ask, explain } from "./api.js";

const [code, name, key, remembers] = ["code", "name", "key", "remembers"].map((id) => byId(id, HTMLInputElement));

part("join").onsubmit = async (event) => {
  event.preventDefault();
  try {
    await ask("POST", "join", { code: code.value, name: name.value, key: key.value, remembers: remembers.checked });
    location.reload();
  } catch (error) {
    setText(part("refusal"), explain(error));
    if (error instanceof Refusal && error.status === 401) {
      part("key-row").hidden = false;
      key.focus();
    }
  }
};
