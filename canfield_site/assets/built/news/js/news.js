import{t as a,u as b,v as c}from"../../site/js/chunk-306cc3e5.js";c();export{a as showNewsIn,b as updateNews};
//# sourceMappingURL=news.js.map
