import{Ub as a}from"./chunk-306cc3e5.js";a();
//# sourceMappingURL=game-page.js.map
