for (const chosen of document.querySelectorAll(".scorings button")) {
  chosen.onclick = () => {
    for (const button of chosen.parentNode.children) button.ariaPressed = button === chosen;
    for (const part of document.querySelectorAll("[data-scoring]")) part.hidden = part.dataset.scoring !== chosen.value;
  };
}

