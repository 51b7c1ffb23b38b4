import{Ca as a,Da as b,Ea as c,Fa as d,Ga as e}from"../../../site/js/chunk-306cc3e5.js";e();export{b as KEPT_PUZZLES,a as LAST_TODAY,c as UNSENT_ATTEMPTS,d as onSignOut};
//# sourceMappingURL=sign-out.js.map
