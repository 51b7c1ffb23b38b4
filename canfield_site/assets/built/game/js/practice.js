import{Vb as a,Za as t,_a as u,aa as r,ba as i,ca as l,da as s}from"../../site/js/chunk-306cc3e5.js";a();s();u();t(async(n,e)=>{let o=r(n)?null:await l(n).then(()=>null,({message:m})=>m);return o||location.assign(`/?${i(n,e)}`),o});
//# sourceMappingURL=practice.js.map
