{ What the player of a game sees when it has to stop.

  The cartridge may have no font, and its tiles may be in ROM. So each letter is 3 by 5 whole tiles: the fullest tile
  that the PPU can see stands for ink, and the emptiest for paper. }

var
  PpuControl: byte absolute $2000;
  PpuMask: byte absolute $2001;
  PpuStatus: byte absolute $2002;
  PpuScroll: byte absolute $2005;
  PpuAddress: byte absolute $2006;
  PpuData: byte absolute $2007;
  SoundChannels: byte absolute $4015;
  FailingPort: byte absolute $401A;

type
  TPen = record
    Table: byte;    // $00 or $10, as in PpuControl and in a tile's address
    Planes: byte;   // a pixel counts as ink if its colour has one of these two bits
    Ink, Paper: byte;
    Contrast: byte; // how many more pixels of ink the one tile has than the other
  end;

procedure AimPpu(Page, Offset: byte); noinline;
begin
  PpuAddress := Page;
  PpuAddress := Offset;
end;

procedure AwaitVblank; noinline;
begin
  if PpuStatus = 0 then;
  repeat until PpuStatus >= $80;
end;

{ Reads the next tile. }
function CountInk(Planes: byte): byte;
var
  Rows: array[0..7] of byte;
  Row, Bits: byte;
begin
  Result := 0;
  for Row := 0 to 7 do Rows[Row] := PpuData;
  for Row := 0 to 7 do
  begin
    Bits := PpuData;
    if Planes < 2 then Bits := 0;
    if odd(Planes) then Bits := Bits or Rows[Row];
    while Bits <> 0 do
    begin
      Bits := Bits and (Bits - 1);
      inc(Result);
    end;
  end;
end;

{ Tries both tables with each choice of planes, until a pen is clear enough. }
procedure ChoosePen(out Best: TPen);
const
  ClearContrast = 32;
var
  Pen: TPen;
  Choice, Tile, Count, Most, Least: byte;
begin
  Best.Contrast := 0;
  for Choice := 7 downto 2 do
  begin
    Pen.Planes := Choice shr 1;
    Pen.Table := $10 * ord(not odd(Choice));
    AimPpu(Pen.Table, 0);
    { The first read gives what an earlier one left. }
    if PpuData = 0 then;
    Most := 0;
    Least := 255;
    for Tile := 0 to 255 do
    begin
      Count := CountInk(Pen.Planes);
      if Count >= Most then
      begin
        Most := Count;
        Pen.Ink := Tile;
      end;
      if Count < Least then
      begin
        Least := Count;
        Pen.Paper := Tile;
      end;
    end;
    Pen.Contrast := Most - Least;
    if Pen.Contrast >= Best.Contrast then Best := Pen;
    if Pen.Contrast >= ClearContrast then exit;
  end;
end;

procedure FillPpu(Value, Count: byte); noinline;
begin
  for Count := Count downto 1 do PpuData := Value;
end;

{ Writes six rows of tiles: the characters of Text from First to Last, which are capitals or digits, and a gap. }
procedure DrawWord(const Pen: TPen; Text: pchar; First, Last: byte);
const
  { Five rows of three bits, from the top. }
  Glyphs: array['0'..'Z'] of word = (
    &75557, &26227, &71747, &71717, &55711, &74717, &74757, &71111, &75757, &75717, 0, 0, 0, 0, 0, 0, 0,
    &25755, &65656, &34443, &65556, &74647, &74644, &34553, &55755, &72227, &11152, &55655, &44447, &57755,
    &65555, &25552, &65644, &25563, &65655, &34216, &72222, &55557, &55552, &55775, &55255, &55222, &71247);
var
  Row, At, Column: byte;
  Bits: word;
begin
  for Row := 0 to 5 do
  begin
    FillPpu(Pen.Paper, 2);
    for At := First to Last do
    begin
      Bits := Glyphs[Text[At]];
      for Column := Row * 3 downto 1 do Bits := Bits shl 1;
      for Column := 0 to 3 do
      begin
        Bits := Bits shl 1;
        if (Column < 3) and (Bits >= $8000) then PpuData := Pen.Ink else PpuData := Pen.Paper;
      end;
    end;
    FillPpu(Pen.Paper, 26 - byte(Last - First) * 4);
  end;
end;

{ Stops the interrupts and the sound for good, and shows each word of Headline on a line, then Number unless it is 0.
  There is room for four lines of seven characters. It never returns. }
procedure ShowFailure(const Headline: string; Number: word; Status: byte); noinline; [shows_failure];
const
  Red = $06;
  White = $30;
  BackgroundOnly = $0A;
  FaintContrast = 16;
var
  Pen: TPen;
  First, At: byte;
begin
  asm sei end;
  FailingPort := Status;
  PpuControl := 0;
  SoundChannels := 0;
  AwaitVblank;
  PpuMask := 0;
  for At := 1 to 2 do
  begin
    ChoosePen(Pen);
    if Pen.Contrast >= FaintContrast then break;
    { Where tiles are in ROM, the compiler has put this one there. }
    AimPpu($1F, $F0);
    FillPpu($FF, 16);
  end;
  AimPpu($20, 0);
  for At := 1 to 4 do FillPpu(Pen.Paper, 240);
  FillPpu(0, 64);
  AimPpu($20, 3 * 32);
  First := 1;
  for At := 1 to length(Headline) do
    if (At = length(Headline)) or (Headline[At + 1] = ' ') then
    begin
      DrawWord(Pen, @Headline, First, At);
      First := At + 2;
    end;
  if Number <> 0 then DrawWord(Pen, @Digits, 0, FormatNumber(Number, false) - 1);
  AwaitVblank;
  AimPpu($3F, 0);
  for At := 0 to 3 do
    if At and Pen.Planes <> 0 then PpuData := White else PpuData := Red;
  PpuControl := Pen.Table;
  PpuScroll := 0;
  PpuScroll := 0;
  PpuMask := BackgroundOnly;
  { A halt ends the run of an emulator that knows of it, so the message must be on the screen by then. }
  AwaitVblank;
  AwaitVblank;
  Stop(Status);
  repeat until false;
end;
