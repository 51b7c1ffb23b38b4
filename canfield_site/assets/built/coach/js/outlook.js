import{a,b,c}from"../../site/js/chunk-376008ea.js";import"../../site/js/chunk-9e66aea3.js";import"../../site/js/chunk-306cc3e5.js";c();export{b as askOutlook,a as rewindToWinnable};
//# sourceMappingURL=outlook.js.map
