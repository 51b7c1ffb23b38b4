import{a,b,c,d,e}from"../../../site/js/chunk-40eef224.js";import"../../../site/js/chunk-306cc3e5.js";e();export{c as goesHome,b as isDead,a as plainHint,d as targets};
//# sourceMappingURL=hint.js.map
