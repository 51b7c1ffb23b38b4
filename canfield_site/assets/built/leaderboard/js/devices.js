import{Q as o,S as c,Vb as a}from"../../site/js/chunk-306cc3e5.js";a();c();var s=1500;async function n(t){let e=document.hidden?null:await o("/api/devices/progress/").catch(()=>null);e&&!e[t]?location.reload():setTimeout(n,s,t)}var i=document.querySelector("[data-awaits]")?.getAttribute("data-awaits");i&&setTimeout(n,s,i);
//# sourceMappingURL=devices.js.map
