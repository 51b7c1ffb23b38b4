import{a as e,b as t,d as i}from"../../site/js/chunk-9a5ea22c.js";import"../../site/js/chunk-01425de4.js";import{Da as m,Ea as p,Vb as o,r,s as f}from"../../site/js/chunk-306cc3e5.js";o();f();p();r("introduced",!0);i(new m(e),t);
//# sourceMappingURL=lesson.js.map
