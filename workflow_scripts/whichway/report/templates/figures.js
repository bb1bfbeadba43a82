for (const figure of all(byId("figures"), "button")) figure.onclick = () => (figure.ariaExpanded = figure.ariaExpanded !== "true");
