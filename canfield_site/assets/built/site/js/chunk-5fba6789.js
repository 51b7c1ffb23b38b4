import{$b as o,Vb as n,ic as r}from"./chunk-306cc3e5.js";n();r();for(let e of document.querySelectorAll(".pickers details"))document.addEventListener("click",({target:t})=>{t instanceof Node&&!e.contains(t)&&e.removeAttribute("open")}),e.addEventListener("keydown",t=>{t.key==="Escape"&&(e.removeAttribute("open"),o("summary",HTMLElement,e).focus())});
//# sourceMappingURL=chunk-5fba6789.js.map
