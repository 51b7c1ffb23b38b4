import{a,b,c}from"../../site/js/chunk-0226d8d2.js";import"../../site/js/chunk-44c4297e.js";import"../../site/js/chunk-95a65592.js";import"../../site/js/chunk-306cc3e5.js";c();export{a as figures,b as statisticsView};
//# sourceMappingURL=statistics.js.map
