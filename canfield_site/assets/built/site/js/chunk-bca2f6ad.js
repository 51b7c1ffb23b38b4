import{Vb as o,f as e,i}from"./chunk-306cc3e5.js";o();i();for(let t of document.querySelectorAll("time[data-local]")){let r={weekday:"short",day:"numeric",month:"short",hour:"numeric",minute:"2-digit"};t.textContent=new Date(String(t.getAttribute("datetime"))).toLocaleString(e,r)}
//# sourceMappingURL=chunk-bca2f6ad.js.map
