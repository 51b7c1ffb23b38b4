import{qb as a,rb as b}from"../../site/js/chunk-306cc3e5.js";b();export{a as Table};
//# sourceMappingURL=table.js.map
