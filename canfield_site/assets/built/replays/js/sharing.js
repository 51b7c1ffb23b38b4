import{a,b,c,d}from"../../site/js/chunk-daddc5eb.js";import"../../site/js/chunk-306cc3e5.js";d();export{b as shareReplay,a as shareTime,c as stopSharing};
//# sourceMappingURL=sharing.js.map
