// The closing credits that Whisper invents, one a line. Most were reported in openai/whisper's
// discussion 928. Those from Czech down are the usual wording in each language, model-written.
// A phrase that someone might say, such as `SWR 2020`, has no place here.

export const CREDIT_PHRASES = `
Sous-titres réalisés par la communauté d'Amara.org
Sous-titres réalisés para la communauté d'Amara.org
Sous-titres réalisés pour la communauté d'Amara.org
Sous-titres réalisés par la communauté de l'Amara.org
Sous-titres réalisés par les SousTitres d'Amara.org
Sous-titres fait par la communauté d'Amara.org
Sous-titres faits par la communauté d'Amara.org
Sous-titres faits par la communauté de l'Amara.org
Sous-titres fait par Sous-titres par Amara.org
Sous-titres par la communauté d'Amara.org
Sous-titres par l'Amara.org
Sous-titres par Amara.org
Sous-titres par SousTitreur.com
❤️ par SousTitreur.com
Sous-titrage ST' 501
Sous-titrage Société Radio-Canada
Sous-titrage MFP
Sous-titrage FR
Subtitles by the Amara.org community
Subtitles by Amara.org
Untertitel der Amara.org-Community
Untertitelung aufgrund der Amara.org-Community
Untertitel im Auftrag des ZDF
Untertitel im Auftrag des ZDF für funk
Untertitel im Auftrag des WDR
Untertitelung im Auftrag des ZDF
Untertitelung im Auftrag des ZDF für funk
Untertitelung des ZDF
Untertitelung des ZDF für funk
Untertitel von Stephanie Geiges
Copyright WDR
Subtítulos realizados por la comunidad de Amara.org
Subtítulos creados por la comunidad de Amara.org
Subtítulos hechos por la comunidad de Amara.org
Subtítulos por la comunidad de Amara.org
Subtitulos por la comunidad de Amara.org
Subtitulado por la comunidad de Amara.org
Sottotitoli creati dalla comunità Amara.org
Sottotitoli di Sottotitoli di Amara.org
Sottotitoli e revisione al canale di Amara.org
Sottotitoli e revisione a cura di Amara.org
Sottotitoli e revisione a cura di QTSS
Sottotitoli a cura di QTSS
Legendas pela comunidade Amara.org
Legendas pela comunidade de Amara.org
Ondertitels ingediend door de Amara.org gemeenschap
Ondertiteld door de Amara.org gemeenschap
Ondertiteling door de Amara.org gemeenschap
Napisy stworzone przez społeczność Amara.org
Napisy wykonane przez społeczność Amara.org
Napisy robione przez społeczność Amara.org
字幕由 Amara.org 社区提供
字幕由 Amara.org 社群提供
中文字幕由 Amara.org 社区提供
中文字幕由 Amara.org 社群提供
小編字幕由 Amara.org 社區提供
由 Amara.org 社群提供的字幕
Субтитры сделал DimaTorzok
Субтитры делал DimaTorzok
Субтитры создавал DimaTorzok
Субтитры добавил DimaTorzok
Altyazı M.K
Titulky vytvořila komunita Amara.org
Undertexter från Amara.org-gemenskapen
Undertekster af Amara.org-fællesskabet
Undertekster fra Amara.org-fellesskapet
Tekstitys Amara.org-yhteisö
Feliratok az Amara.org közösségtől
Subtitrare realizată de comunitatea Amara.org
Subtítols de la comunitat Amara.org
Podnapisi skupnosti Amara.org
Titlovi zajednice Amara.org
Amara.org topluluğu tarafından altyazılar
Субтитры созданы сообществом Amara.org
Субтитри створені спільнотою Amara.org
Υπότιτλοι από την κοινότητα Amara.org
Phụ đề được thực hiện bởi cộng đồng Amara.org
الترجمة من قبل مجتمع Amara.org
כתוביות על ידי קהילת Amara.org
Amara.org 커뮤니티 제공 자막
Amara.org コミュニティによる字幕
字幕は Amara.org コミュニティによって提供されました
`
  .trim()
  .split('\n');
