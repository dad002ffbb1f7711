{ What is put in a window at once: text, numbers and images. X and Y count from inside the frame. }
unit window_contents;
{$mode objfpc}

interface

uses boards, changing, facts, layers, reading, tiles, updates, windows;

{ ==== For the other parts ==== }

{ The text that has been given. What passes the frame is left out. }
procedure PrintGiven(Window, X, Y: byte);

{ The last so many of Numerals. }
procedure PrintNumeralsIn(Window, X, Y, Digits: byte);

{ False if it does not fit. }
function DrawImageIn(Window, X, Y, Image: byte): boolean;
procedure DrawPortraitIn(Window, Image: byte);
procedure EmptyWindow(Window: byte);

{ As WriteLine. }
procedure ClearLine(Window, X, Y, Count: byte);

implementation

const
  NoPalette = 4;

procedure ClearLine(Window, X, Y, Count: byte); noinline;
begin
  fillchar(Line, sizeof(Line), PaperTile);
  WriteLine(Window, X, Y, Count);
end;

procedure PrintLine(Window, X, Y, Count: byte); noinline;
var
  Room: byte;
begin
  Contents[Window] := HoldsText;
  Room := 0;
  if (X < Widths[Window] - 2) and (Y < Heights[Window] - 2) then Room := Widths[Window] - 2 - X;
  if Count > Room then
  begin
    ReportLostText;
    Count := Room;
  end;
  WriteLine(Window, byte(X + 1), byte(Y + 1), Count);
end;

{ A text may be half typed, so the reader is put back afterwards. }
procedure PrintGiven(Window, X, Y: byte);
var
  Interrupted: TReader;
  Letter, Count: byte;
begin
  if StartsTexts then Interrupted := Reader;
  StartReading(Given);
  BeginUpdate;
  Count := 0;
  repeat
    Letter := ReadLetter;
    if Letter <= LetterNewPage then
    begin
      PrintLine(Window, X, Y, Count);
      Count := 0;
      if Y < RowCount then inc(Y);
    end
    else if (Letter <> LetterPause) and (Count <= high(Line)) then
    begin
      Line[Count] := TileOfLetter(Letter, Given.Font);
      inc(Count);
    end;
  until Letter = LetterEnd;
  EndUpdate;
  if StartsTexts then Reader := Interrupted;
end;

procedure PrintNumeralsIn(Window, X, Y, Digits: byte);
var
  At: byte;
begin
  if Digits > 10 then Digits := 10;
  for At := Digits downto 1 do Line[Digits - At] := TileOfLetter(LetterOfNumeral(Numerals[10 - At]), WindowFont);
  BeginUpdate;
  PrintLine(Window, X, Y, Digits);
  EndUpdate;
end;

{ ---- Images ---- }

function ImagePlace(Image, X, Y: byte): word; noinline;
begin
  Result := ImageStart[Image] + X;
  for Y := Y downto 1 do inc(Result, ImageWidth[Image]);
end;

function IsInImage(Image, X, Y: byte): boolean; inline;
begin
  Result := (X < ImageWidth[Image]) and (Y < ImageHeight[Image]);
end;

{ Of the first tile of the cell that is not blank. }
function CellPalette(Image, X, Y: byte): byte; noinline;
var
  Corner: byte;
begin
  for Corner := 0 to 3 do
    if IsInImage(Image, X or Corner and 1, Y or Corner shr 1) then
    begin
      Result := ImagePalettes[ImagePlace(Image, X or Corner and 1, Y or Corner shr 1)];
      if Result <> NoPalette then exit;
    end;
  Result := NoPalette;
end;

{ A cell in which the image is blank is the window's paper. The rest of any other shows the backdrop. }
function DrawImageIn(Window, X, Y, Image: byte): boolean;
var
  Width, Height, Column, Row, Palette: byte;
begin
  X := byte(X + 2) and $FE;
  Y := byte(Y + 2) and $FE;
  Width := byte(ImageWidth[Image] + 1) and $FE;
  Height := byte(ImageHeight[Image] + 1) and $FE;
  Result := (X + Width < Widths[Window]) and (Y + Height < Heights[Window]) and (X <> 0) and (Y <> 0);
  if not Result then
  begin
    ReportLostText;
    exit;
  end;
  BeginUpdate;
  if HasStreamedImages and HasChrRam then StreamImage(Image);
  Palette := NoPalette;
  for Row := 0 to byte(Height - 1) do
  begin
    for Column := 0 to byte(Width - 1) do
    begin
      if not odd(Column) then Palette := CellPalette(Image, Column, Row and $FE);
      if Palette = NoPalette then Line[Column] := PaperTile
      else if IsInImage(Image, Column, Row) then Line[Column] := ImageTiles[ImagePlace(Image, Column, Row)]
      else Line[Column] := 0;
      if odd(Column or Row) then continue;
      if Palette = NoPalette then PaintInWindow(Window, X + Column, Y + Row, Palettes[Window])
      else PaintInWindow(Window, X + Column, Y + Row, Palette);
    end;
    WriteLine(Window, X, Y + Row, Width);
  end;
  QueueChangedAttribute;
  if HasStreamedImages and not HasChrRam then StreamImage(Image);
  EndUpdate;
end;

{ It has a tile's gap on each side, and must leave room for a cursor and a letter. }
procedure DrawPortraitIn(Window, Image: byte);
var
  Indent: byte;
begin
  Indent := byte(ImageWidth[Image] + 3) and $FE;
  if (Indents[Window] <> Indent) and ((Indents[Window] <> 0) or (Contents[Window] <> HoldsNothing)) then
    EmptyWindow(Window);
  if Indent + 4 > Widths[Window] then ReportLostText
  else if DrawImageIn(Window, 1, 1, Image) then Indents[Window] := Indent;
end;

{ A row of cells gets the window's palette back once its tiles are paper. }
procedure EmptyWindow(Window: byte);
var
  Row, Cell: byte;
begin
  for Row := 1 to byte(Heights[Window] - 2) do
  begin
    BeginUpdate;
    ClearLine(Window, 1, Row, Widths[Window] - 2);
    if used(window_draw_image, show_portrait) and odd(Row) then
    begin
      for Cell := 1 to byte(Widths[Window] shr 1 - 2) do PaintInWindow(Window, byte(2 * Cell), Row, Palettes[Window]);
      QueueChangedAttribute;
    end;
    EndUpdate;
  end;
  Contents[Window] := HoldsNothing;
  Indents[Window] := 0;
end;

end.
