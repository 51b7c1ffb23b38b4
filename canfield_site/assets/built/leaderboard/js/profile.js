import{b as t,c as a}from"../../site/js/chunk-0226d8d2.js";import"../../site/js/chunk-44c4297e.js";import"../../site/js/chunk-95a65592.js";import{Fb as m,gb as r,rb as i,xb as s,yb as o}from"../../site/js/chunk-306cc3e5.js";i();m();a();r();s("#own-statistics").append(t(o("statistics")));
//# sourceMappingURL=profile.js.map
