import{Qb as o,f as e,i}from"./chunk-306cc3e5.js";o();i();for(let t of document.querySelectorAll("time")){if(!("local"in t.dataset))continue;let n={weekday:"short",day:"numeric",month:"short",hour:"numeric",minute:"2-digit"};t.textContent=new Date(t.dateTime).toLocaleString(e,n)}
//# sourceMappingURL=chunk-bca2f6ad.js.map
