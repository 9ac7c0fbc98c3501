// Brings up a phone's keyboard, which only a real field can, and passes on what is typed into that.

import { pressEnter, typeText } from "./game.js";
import { canvas, element } from "./page.js";

const field = element("typing", HTMLInputElement);
let isTyping = false;
let isByTouch = false;
/** @type {string[]} The field's letters that the game has been given. */
let given = [];

function moveFocus() {
  if (isTyping && isByTouch) field.focus();
  else if (document.activeElement === field) canvas.focus();
}

/** @param {boolean} isInTextField */
export function setTyping(isInTextField) {
  isTyping = isInTextField;
  moveFocus();
}

/** A keyboard may rewrite a whole word as it corrects it, so the field is compared with what it was. */
function passOnChange() {
  const letters = [...field.value];
  const differs = given.findIndex((letter, index) => letter !== letters[index]);
  const same = differs < 0 ? given.length : differs;
  typeText(given.length - same, letters.slice(same).join(""));
  given = letters;
}

export function listenForTyping() {
  canvas.addEventListener("pointerdown", (event) => {
    isByTouch = event.pointerType !== "mouse";
    // The browser keeps the field clear of its keyboard, and so also the place that was touched.
    Object.assign(field.style, { left: `${event.clientX}px`, top: `${event.clientY - 22}px` });
    field.value = "";
    given = [];
  });
  canvas.addEventListener("touchend", (event) => {
    // The click that would follow gives the focus back to the canvas.
    if (event.cancelable) event.preventDefault();
    moveFocus();
  });
  field.addEventListener("input", passOnChange);
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") pressEnter();
    if (key === "Backspace" && field.value === "") typeText(1, "");
  });
}
