program Text;
var
  S: string;
  N: word;
begin
  S := "quoted";
  S := 'unclosed;
  N := 1.5;
  N := 0x10;
  N := 99999999999;
  if N != 3 then N := 7 % 2;
  {$rangecheks on}
end.
