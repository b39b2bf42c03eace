const viewer = document.querySelector("model-viewer");

viewer.addEventListener("error", () => viewer.nextElementSibling.removeAttribute("hidden"));

if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
  viewer.removeAttribute("auto-rotate");
  viewer.removeAttribute("autoplay");
}
