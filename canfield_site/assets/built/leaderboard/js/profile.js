import{a as t,b as a}from"../../site/js/chunk-0226d8d2.js";import"../../site/js/chunk-44c4297e.js";import"../../site/js/chunk-95a65592.js";import"../../site/js/chunk-14be416a.js";import{$b as s,Cb as r,Vb as i,ac as o,ic as m}from"../../site/js/chunk-306cc3e5.js";i();m();a();r();s("#own-statistics").append(t(o("statistics")));
//# sourceMappingURL=profile.js.map
