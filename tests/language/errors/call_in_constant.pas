program CallInConstant;
const
  Ship = nes.sprite_create();
begin
  nes.run;
end.
