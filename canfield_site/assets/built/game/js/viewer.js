import{a,b}from"../../site/js/chunk-e2417c3c.js";import"../../site/js/chunk-306cc3e5.js";b();export{a as Viewer};
//# sourceMappingURL=viewer.js.map
