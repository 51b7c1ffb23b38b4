import{I as a,J as b,K as c,L as d,M as e,N as f}from"../../../site/js/chunk-306cc3e5.js";f();export{b as UNSENT_OPTIONS,d as keepPreferences,c as onPreferenceChange,a as preferences,e as setPreference};
//# sourceMappingURL=preferences.js.map
