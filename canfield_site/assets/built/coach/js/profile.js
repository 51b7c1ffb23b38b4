import{a as o,c as m}from"../../site/js/chunk-49eaedf8.js";import"../../site/js/chunk-14be416a.js";import"../../site/js/chunk-338f8ce4.js";import{$b as t,Vb as c,ic as e}from"../../site/js/chunk-306cc3e5.js";c();e();m();var a=t("#accuracy");o(a).catch(r=>a.textContent=r.message);
//# sourceMappingURL=profile.js.map
