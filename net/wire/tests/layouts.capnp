@0xc7d2a90b51e3f846;
# One struct, and versions of it that are compatible with it or not.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("layouts");

struct Item { count @0 :UInt8; }
struct WideItem { count @0 :UInt16; }
struct LongerItem { count @0 :UInt8; name @1 :Text; }

struct Original {
  x @0 :Int16;
  speed @1 :Float32 = 1.5;
  items @2 :List(Item);
  title @3 :Text = "none";
  action :union {
    wait @4 :Void;
    give @5 :Item;
  }
  team @6 :UInt8;
}

struct Grown {
  # Renames, reorders and groups the fields, adds some, and makes `team` the first of a union.
  motion :group {
    velocity @1 :Float32 = 1.5;
    obsoleteX @0 :Int16;
  }
  items @2 :List(LongerItem);
  title @3 :Text = "none";
  action :union {
    wait @4 :Void;
    give @5 :AnyPointer;
    take @7 :Item;
  }
  union {
    team @6 :UInt8;
    party @8 :Text;
  }
  x @9 :Int32;
}

# Each of these has the first fields of Original, and changes the last one that it has.
struct Widened { x @0 :Int32; }
struct Unsigned { x @0 :UInt16; }
struct OtherSpeed { x @0 :Int16; speed @1 :Float32 = 2.5; }
struct NoSpeed { x @0 :Int16; speed @1 :Float32; }
struct InUnion { union { x @0 :Int16; speed @1 :Float32 = 1.5; } }
struct OtherItems { x @0 :Int16; speed @1 :Float32 = 1.5; items @2 :List(WideItem); }
struct OneItem { x @0 :Int16; speed @1 :Float32 = 1.5; items @2 :Item; }
struct OtherTitle { x @0 :Int16; speed @1 :Float32 = 1.5; items @2 :List(Item); title @3 :Text = "nil"; }


struct Narrow { x @0 :Int16; }
struct Tree { left @0 :Tree; right @1 :Tree; }

struct ThreeMembers { union { a @0 :Void; b @1 :Void; c @2 :Void; } }
struct TwoMembers { union { a @0 :Void; c @2 :Void; } b @1 :Void; }

struct Huge {
  # Defaults make its fields long.
  f0 @0 :UInt64 = 1; f1 @1 :UInt64 = 1; f2 @2 :UInt64 = 1; f3 @3 :UInt64 = 1; f4 @4 :UInt64 = 1;
  f5 @5 :UInt64 = 1; f6 @6 :UInt64 = 1; f7 @7 :UInt64 = 1; f8 @8 :UInt64 = 1; f9 @9 :UInt64 = 1;
  f10 @10 :UInt64 = 1; f11 @11 :UInt64 = 1; f12 @12 :UInt64 = 1; f13 @13 :UInt64 = 1;
  f14 @14 :UInt64 = 1; f15 @15 :UInt64 = 1; f16 @16 :UInt64 = 1; f17 @17 :UInt64 = 1;
  f18 @18 :UInt64 = 1; f19 @19 :UInt64 = 1; f20 @20 :UInt64 = 1; f21 @21 :UInt64 = 1;
  f22 @22 :UInt64 = 1; f23 @23 :UInt64 = 1; f24 @24 :UInt64 = 1; f25 @25 :UInt64 = 1;
  f26 @26 :UInt64 = 1; f27 @27 :UInt64 = 1; f28 @28 :UInt64 = 1; f29 @29 :UInt64 = 1;
  f30 @30 :UInt64 = 1; f31 @31 :UInt64 = 1; f32 @32 :UInt64 = 1; f33 @33 :UInt64 = 1;
  f34 @34 :UInt64 = 1; f35 @35 :UInt64 = 1; f36 @36 :UInt64 = 1; f37 @37 :UInt64 = 1;
  f38 @38 :UInt64 = 1; f39 @39 :UInt64 = 1; f40 @40 :UInt64 = 1; f41 @41 :UInt64 = 1;
  f42 @42 :UInt64 = 1; f43 @43 :UInt64 = 1; f44 @44 :UInt64 = 1; f45 @45 :UInt64 = 1;
  f46 @46 :UInt64 = 1; f47 @47 :UInt64 = 1; f48 @48 :UInt64 = 1; f49 @49 :UInt64 = 1;
  f50 @50 :UInt64 = 1; f51 @51 :UInt64 = 1; f52 @52 :UInt64 = 1; f53 @53 :UInt64 = 1;
  f54 @54 :UInt64 = 1; f55 @55 :UInt64 = 1; f56 @56 :UInt64 = 1; f57 @57 :UInt64 = 1;
  f58 @58 :UInt64 = 1; f59 @59 :UInt64 = 1; f60 @60 :UInt64 = 1; f61 @61 :UInt64 = 1;
  f62 @62 :UInt64 = 1; f63 @63 :UInt64 = 1; f64 @64 :UInt64 = 1; f65 @65 :UInt64 = 1;
  f66 @66 :UInt64 = 1; f67 @67 :UInt64 = 1; f68 @68 :UInt64 = 1; f69 @69 :UInt64 = 1;
  f70 @70 :UInt64 = 1; f71 @71 :UInt64 = 1; f72 @72 :UInt64 = 1; f73 @73 :UInt64 = 1;
  f74 @74 :UInt64 = 1; f75 @75 :UInt64 = 1; f76 @76 :UInt64 = 1; f77 @77 :UInt64 = 1;
  f78 @78 :UInt64 = 1; f79 @79 :UInt64 = 1; f80 @80 :UInt64 = 1; f81 @81 :UInt64 = 1;
  f82 @82 :UInt64 = 1; f83 @83 :UInt64 = 1; f84 @84 :UInt64 = 1; f85 @85 :UInt64 = 1;
  f86 @86 :UInt64 = 1; f87 @87 :UInt64 = 1; f88 @88 :UInt64 = 1; f89 @89 :UInt64 = 1;
  f90 @90 :UInt64 = 1; f91 @91 :UInt64 = 1; f92 @92 :UInt64 = 1; f93 @93 :UInt64 = 1;
  f94 @94 :UInt64 = 1; f95 @95 :UInt64 = 1; f96 @96 :UInt64 = 1; f97 @97 :UInt64 = 1;
  f98 @98 :UInt64 = 1; f99 @99 :UInt64 = 1; f100 @100 :UInt64 = 1; f101 @101 :UInt64 = 1;
  f102 @102 :UInt64 = 1; f103 @103 :UInt64 = 1; f104 @104 :UInt64 = 1; f105 @105 :UInt64 = 1;
  f106 @106 :UInt64 = 1; f107 @107 :UInt64 = 1; f108 @108 :UInt64 = 1; f109 @109 :UInt64 = 1;
  f110 @110 :UInt64 = 1; f111 @111 :UInt64 = 1; f112 @112 :UInt64 = 1; f113 @113 :UInt64 = 1;
  f114 @114 :UInt64 = 1; f115 @115 :UInt64 = 1; f116 @116 :UInt64 = 1; f117 @117 :UInt64 = 1;
  f118 @118 :UInt64 = 1; f119 @119 :UInt64 = 1; f120 @120 :UInt64 = 1; f121 @121 :UInt64 = 1;
  f122 @122 :UInt64 = 1; f123 @123 :UInt64 = 1; f124 @124 :UInt64 = 1; f125 @125 :UInt64 = 1;
  f126 @126 :UInt64 = 1; f127 @127 :UInt64 = 1; f128 @128 :UInt64 = 1; f129 @129 :UInt64 = 1;
  f130 @130 :UInt64 = 1; f131 @131 :UInt64 = 1; f132 @132 :UInt64 = 1; f133 @133 :UInt64 = 1;
  f134 @134 :UInt64 = 1; f135 @135 :UInt64 = 1; f136 @136 :UInt64 = 1; f137 @137 :UInt64 = 1;
  f138 @138 :UInt64 = 1; f139 @139 :UInt64 = 1; f140 @140 :UInt64 = 1; f141 @141 :UInt64 = 1;
  f142 @142 :UInt64 = 1; f143 @143 :UInt64 = 1; f144 @144 :UInt64 = 1; f145 @145 :UInt64 = 1;
  f146 @146 :UInt64 = 1; f147 @147 :UInt64 = 1; f148 @148 :UInt64 = 1; f149 @149 :UInt64 = 1;
  f150 @150 :UInt64 = 1; f151 @151 :UInt64 = 1; f152 @152 :UInt64 = 1; f153 @153 :UInt64 = 1;
  f154 @154 :UInt64 = 1; f155 @155 :UInt64 = 1; f156 @156 :UInt64 = 1; f157 @157 :UInt64 = 1;
  f158 @158 :UInt64 = 1; f159 @159 :UInt64 = 1; f160 @160 :UInt64 = 1; f161 @161 :UInt64 = 1;
  f162 @162 :UInt64 = 1; f163 @163 :UInt64 = 1; f164 @164 :UInt64 = 1; f165 @165 :UInt64 = 1;
  f166 @166 :UInt64 = 1; f167 @167 :UInt64 = 1; f168 @168 :UInt64 = 1; f169 @169 :UInt64 = 1;
  f170 @170 :UInt64 = 1; f171 @171 :UInt64 = 1; f172 @172 :UInt64 = 1; f173 @173 :UInt64 = 1;
  f174 @174 :UInt64 = 1; f175 @175 :UInt64 = 1; f176 @176 :UInt64 = 1; f177 @177 :UInt64 = 1;
  f178 @178 :UInt64 = 1; f179 @179 :UInt64 = 1; f180 @180 :UInt64 = 1; f181 @181 :UInt64 = 1;
  f182 @182 :UInt64 = 1; f183 @183 :UInt64 = 1; f184 @184 :UInt64 = 1; f185 @185 :UInt64 = 1;
  f186 @186 :UInt64 = 1; f187 @187 :UInt64 = 1; f188 @188 :UInt64 = 1; f189 @189 :UInt64 = 1;
  f190 @190 :UInt64 = 1; f191 @191 :UInt64 = 1; f192 @192 :UInt64 = 1; f193 @193 :UInt64 = 1;
  f194 @194 :UInt64 = 1; f195 @195 :UInt64 = 1; f196 @196 :UInt64 = 1; f197 @197 :UInt64 = 1;
  f198 @198 :UInt64 = 1; f199 @199 :UInt64 = 1; f200 @200 :UInt64 = 1; f201 @201 :UInt64 = 1;
  f202 @202 :UInt64 = 1; f203 @203 :UInt64 = 1; f204 @204 :UInt64 = 1; f205 @205 :UInt64 = 1;
  f206 @206 :UInt64 = 1; f207 @207 :UInt64 = 1; f208 @208 :UInt64 = 1; f209 @209 :UInt64 = 1;
  f210 @210 :UInt64 = 1; f211 @211 :UInt64 = 1; f212 @212 :UInt64 = 1; f213 @213 :UInt64 = 1;
  f214 @214 :UInt64 = 1; f215 @215 :UInt64 = 1; f216 @216 :UInt64 = 1; f217 @217 :UInt64 = 1;
  f218 @218 :UInt64 = 1; f219 @219 :UInt64 = 1; f220 @220 :UInt64 = 1; f221 @221 :UInt64 = 1;
  f222 @222 :UInt64 = 1; f223 @223 :UInt64 = 1; f224 @224 :UInt64 = 1; f225 @225 :UInt64 = 1;
  f226 @226 :UInt64 = 1; f227 @227 :UInt64 = 1; f228 @228 :UInt64 = 1; f229 @229 :UInt64 = 1;
  f230 @230 :UInt64 = 1; f231 @231 :UInt64 = 1; f232 @232 :UInt64 = 1; f233 @233 :UInt64 = 1;
  f234 @234 :UInt64 = 1; f235 @235 :UInt64 = 1; f236 @236 :UInt64 = 1; f237 @237 :UInt64 = 1;
  f238 @238 :UInt64 = 1; f239 @239 :UInt64 = 1;
}
