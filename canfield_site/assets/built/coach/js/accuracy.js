import{a,b}from"../../site/js/chunk-49eaedf8.js";import"../../site/js/chunk-14be416a.js";import"../../site/js/chunk-306cc3e5.js";b();export{a as showAccuracy};
//# sourceMappingURL=accuracy.js.map
