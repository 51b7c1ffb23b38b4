import{Ha as a,Ia as b,Ja as c,Ka as d,La as e}from"../../../site/js/chunk-306cc3e5.js";e();export{b as KEPT_PUZZLES,a as LAST_TODAY,c as UNSENT_ATTEMPTS,d as onSignOut};
//# sourceMappingURL=sign-out.js.map
