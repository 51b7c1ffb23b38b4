import{ub as a,vb as b}from"../../site/js/chunk-306cc3e5.js";b();export{a as page};
//# sourceMappingURL=page.js.map
